package dev.halite.config.errors;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure to show to the user as it is. Made by {@link ErrorCode#error}. */
public final class HaliteException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** A place in a statement; both count from 1. */
  public record Position(int line, int column) {}

  private final ErrorCode code;
  private final SqlState state;
  private final transient @Nullable Position position;
  private final @Nullable String adminMessage;

  /** Has no stack trace: the message is enough, and a topic may throw for every record. */
  public HaliteException(ErrorCode code, String message, @Nullable Position position) {
    this(code, SqlState.of(code), message, position, null);
  }

  private HaliteException(
      ErrorCode code,
      SqlState state,
      String message,
      @Nullable Position position,
      @Nullable String adminMessage) {
    super(message, null, false, false);
    this.adminMessage = adminMessage;
    this.code = code;
    this.state = state;
    this.position = position;
  }

  public ErrorCode code() {
    return code;
  }

  public SqlState state() {
    return state;
  }

  public @Nullable Position position() {
    return position;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  /** This error at a place in the statement, unless it already has one. */
  public HaliteException at(int line, int column) {
    return position != null ? this : withPosition(new Position(line, column));
  }

  /**
   * This error of a source, with a cause that may quote a record. Only {@link #forAdmin} shows the
   * cause, so an error that is passed on or logged reveals nothing.
   */
  public HaliteException causedBySource(String cause) {
    return new HaliteException(
        code,
        state,
        getMessage() + " SHOW SOURCES says more.",
        position,
        getMessage() + " " + cause);
  }

  /** This error with the details that only an admin of its database may see. */
  public HaliteException forAdmin() {
    return adminMessage == null
        ? this
        : new HaliteException(code, state, adminMessage, position, null);
  }

  /** This error with the object that it concerns in front, such as {@code Column price}. */
  public HaliteException about(String subject) {
    return new HaliteException(code, state, subject + ": " + getMessage(), position, null);
  }

  /**
   * As {@link #about}, for an error in a stored text, whose position means nothing in the
   * statement.
   */
  public HaliteException within(String storedText) {
    return new HaliteException(code, state, storedText + ": " + getMessage(), null, adminMessage);
  }

  /** This error at another place, or at none. */
  public HaliteException withPosition(@Nullable Position other) {
    return new HaliteException(code, state, getMessage(), other, adminMessage);
  }

  /** This error with a narrower SQLSTATE. Its code stays. */
  public HaliteException as(SqlState narrower) {
    return new HaliteException(code, narrower, getMessage(), position, adminMessage);
  }
}
