package dev.halite.serdes.mappings;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a mapping can read of a record besides its value.
 *
 * @param key gives the key's tree, and is called only if an expression needs it
 * @param timestamp in epoch milliseconds; negative if the record has none
 */
public record RecordParts(
    Supplier<@Nullable Object> key,
    Map<String, byte @Nullable []> headers,
    int partition,
    long offset,
    long timestamp) {}
