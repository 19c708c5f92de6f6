package dev.halite.plan.backend;

import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The table that a topic's schemas and records suggest.
 *
 * @param columns their names and types, in order
 * @param key the columns of the primary key; empty if the topic has none, or if the statement
 *     declares it
 * @param options the source's options, with the format and the envelope that were found
 * @param examples a few rows of the sample
 */
public record InferredTable(
    Map<String, Type> columns,
    List<String> key,
    SourceOptions options,
    boolean changeEvents,
    List<Example> examples) {
  /** A row as its event has it, with its record's place and key. */
  public record Example(int partition, long offset, @Nullable JsonText key, JsonText row) {}
}
