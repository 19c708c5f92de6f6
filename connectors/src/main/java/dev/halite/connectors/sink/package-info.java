/**
 * The Kafka Connect sink. Its plugin holds only this module, {@code config} and Jackson, so this
 * package may use no other library than Jackson and those of a Connect worker.
 *
 * <p>The task turns each record into a {@code SinkChange}. {@code SinkTables} creates or alters the
 * table for it, {@code TableWriter} writes it as a line of JSON, and {@code PendingLines} holds the
 * line until Halite has acknowledged it.
 */
@NullMarked
package dev.halite.connectors.sink;

import org.jspecify.annotations.NullMarked;
