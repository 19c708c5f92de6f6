package dev.halite.documents.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.config.errors.HaliteException;

/** A failure as CouchDB's clients know it: a status, an error name and a reason. */
public final class DocumentException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final String error;

  public DocumentException(int status, String error, String reason) {
    super(reason, null, false, false);
    this.status = status;
    this.error = error;
  }

  /** A 400 with one of CouchDB's error names. */
  public static DocumentException invalid(String error, String reason) {
    return new DocumentException(400, error, reason);
  }

  public static DocumentException badRequest(String reason) {
    return invalid("bad_request", reason);
  }

  public static DocumentException badQuery(String reason) {
    return invalid("query_parse_error", reason);
  }

  public static DocumentException notFound(String reason) {
    return new DocumentException(404, "not_found", reason);
  }

  public static DocumentException conflict() {
    return new DocumentException(409, "conflict", "Document update conflict.");
  }

  public static DocumentException unsupported(String feature) {
    return new DocumentException(
        501, "not_implemented", "Halite does not support " + feature + ".");
  }

  /** An error of the engine, under CouchDB's nearest name. */
  public static DocumentException of(HaliteException failure) {
    String name =
        switch (failure.code()) {
          case UNAUTHENTICATED -> "unauthorized";
          case FORBIDDEN -> "forbidden";
          case NOT_FOUND -> "not_found";
          case ALREADY_EXISTS -> "conflict";
          case LIMIT_EXCEEDED -> "too_large";
          case OVERLOADED -> "too_many_requests";
          case INTERNAL -> "internal_server_error";
          case UNAVAILABLE -> "service_unavailable";
          case TIMEOUT -> "timeout";
          default -> "bad_request";
        };
    return new DocumentException(failure.code().httpStatus(), name, failure.getMessage());
  }

  public int status() {
    return status;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  public ObjectNode toJson() {
    return Json.object().put("error", error).put("reason", getMessage());
  }
}
