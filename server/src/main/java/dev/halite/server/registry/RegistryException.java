package dev.halite.server.registry;

/** An error of the registry protocol. The first three digits of its code are its HTTP status. */
final class RegistryException extends RuntimeException {
  static final int BAD_REQUEST = 400;
  static final int NO_ROUTE = 404;
  static final int INCOMPATIBLE = 409;
  static final int NO_SUBJECT = 40401;
  static final int NO_VERSION = 40402;
  static final int NO_SCHEMA = 40403;
  static final int SUBJECT_NOT_SOFT_DELETED = 40405;
  static final int VERSION_NOT_SOFT_DELETED = 40407;
  static final int NO_SUBJECT_CONFIG = 40408;
  static final int INVALID_SCHEMA = 42201;
  static final int INVALID_VERSION = 42202;
  static final int INVALID_COMPATIBILITY = 42203;
  static final int NOT_PERMITTED = 42205;
  static final int STILL_REFERENCED = 42206;
  static final int STORE_FAILED = 50001;

  private static final long serialVersionUID = 1L;

  private final int code;

  RegistryException(int code, String message) {
    super(message, null, false, false);
    this.code = code;
  }

  int code() {
    return code;
  }

  int status() {
    return code < 1000 ? code : code / 100;
  }
}
