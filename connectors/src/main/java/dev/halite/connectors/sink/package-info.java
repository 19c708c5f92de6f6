/**
 * The Kafka Connect sink. Its plugin holds this module and Jackson alone, so this package may use
 * only {@code client}, {@code tables} and {@code tls}.
 *
 * <p>The task turns each record into a {@code Change}, has {@code Tables} make room for it, writes
 * it as a line by {@code TableWriter}, and leaves the line in the {@code Outbox} until Halite has
 * it.
 */
@NullMarked
package dev.halite.connectors.sink;

import org.jspecify.annotations.NullMarked;
