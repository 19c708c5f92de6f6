package dev.halite.postgres.wire;

/** One client's connection, as bytes. */
public interface ClientChannel {
  /** Reads what has arrived, without waiting. Returns the count, or -1 once the client has gone. */
  int read(byte[] into, int offset, int length);

  /** Waits until the bytes are sent. Throws {@link UncheckedIOException} if the client has gone. */
  void write(byte[] bytes, int length);

  /** Whether the node has a certificate, and this connection does not use it yet. */
  boolean awaitsTls();

  /**
   * Makes all further bytes pass through TLS. Nothing may be read until more bytes are announced.
   */
  void startTls();

  /** Whether the node is stopping, and so starts no more statements. */
  boolean isStopping();
}
