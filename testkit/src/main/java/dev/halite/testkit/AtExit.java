package dev.halite.testkit;

import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Closes what the tests of a JVM share when it ends, the newest first. */
public final class AtExit {
  private static final Closer CLOSER = Closer.create();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(AtExit::closeAll));
  }

  private AtExit() {}

  public static synchronized void close(Closeable resource) {
    CLOSER.register(resource);
  }

  private static synchronized void closeAll() {
    try {
      CLOSER.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
