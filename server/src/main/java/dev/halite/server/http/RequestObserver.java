package dev.halite.server.http;

/** Is told of every request once it has been answered. */
public interface RequestObserver {
  RequestObserver NONE = (route, status, nanos) -> {};

  /** {@code route} is a pattern and never a caller's own path; it is "none" if nothing matched. */
  void record(String route, int status, long nanos);
}
