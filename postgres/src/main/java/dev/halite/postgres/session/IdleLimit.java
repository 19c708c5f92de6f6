package dev.halite.postgres.session;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.SqlState;
import java.time.Duration;
import java.util.function.Supplier;

/** How long a client may stay silent, and the error that then ends its connection. */
public record IdleLimit(Duration length, Supplier<HaliteException> error) {
  static IdleLimit ofTransaction(Duration length) {
    return new IdleLimit(
        length,
        () ->
            SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT.error(
                "The transaction was idle for the %d ms of idle_in_transaction_session_timeout. Its"
                    + " held rows were discarded; connect and run it again.",
                length.toMillis()));
  }

  static IdleLimit ofHeldRows(Duration length) {
    return new IdleLimit(
        length,
        () ->
            SqlState.IDLE_IN_TRANSACTION_SESSION_TIMEOUT.error(
                "The connection held rows and was idle for the %d ms of postgres.stall.timeout.ms."
                    + " The rows that were not yet written were discarded; connect and send them"
                    + " again, and COMMIT or end the COPY sooner.",
                length.toMillis()));
  }

  static IdleLimit ofMessage(Duration length) {
    return new IdleLimit(
        length,
        () ->
            SqlState.PROTOCOL_VIOLATION.error(
                "The rest of a message did not arrive within the %d ms of"
                    + " postgres.stall.timeout.ms. Check the driver and the network.",
                length.toMillis()));
  }
}
