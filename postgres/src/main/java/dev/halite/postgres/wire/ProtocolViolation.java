package dev.halite.postgres.wire;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** Bytes that are no message of the protocol. They end their connection. */
public final class ProtocolViolation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @FormatMethod
  public ProtocolViolation(String format, Object... arguments) {
    super(String.format(Locale.ROOT, format, arguments), null, false, false);
  }
}
