package dev.halite.config.sources;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.values.Binary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code AS SELECT} of a source.
 *
 * @param items the select list as the user typed it
 * @param filter the text of the WHERE, if there is one
 * @param bound the bound expressions in their stored form, so that a pipeline needs no parser
 */
public record SourceMapping(
    @JsonProperty("items") List<Item> items,
    @JsonProperty("filter") @Nullable String filter,
    @JsonProperty("bound") Binary bound) {
  /** An expression's text and the name of its output. {@code *} has no name. */
  public record Item(
      @JsonProperty("expression") String expression, @JsonProperty("name") @Nullable String name) {}
}
