package dev.halite.serdes.events;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record of a user's topic.
 *
 * @param headers the last header of each name
 * @param timestamp in epoch milliseconds; negative if the record has none
 * @param logId identifies the record's topic and partition in {@link RowIds}
 */
public record Event(
    byte @Nullable [] key,
    byte @Nullable [] value,
    Map<String, byte @Nullable []> headers,
    long timestamp,
    long logId) {}
