package dev.halite.testkit;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Names, paths and ports that no other test of this JVM has. */
public final class Unused {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final Path FOLDER = temporaryFolder();

  private Unused() {}

  /** A name for a table, a topic or a cluster. */
  public static String name(String prefix) {
    return prefix + "_" + NAMES.incrementAndGet();
  }

  /** A path at which nothing exists yet. It is deleted when the JVM ends. */
  public static Path path() {
    return FOLDER.resolve(name("data"));
  }

  /** A new file with this text. It is deleted when the JVM ends. */
  public static Path file(String text) {
    try {
      return Files.writeString(path(), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A loopback port that nothing listens on just now. */
  public static int port() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path temporaryFolder() {
    try {
      Path folder = Files.createTempDirectory("halite-test");
      // A server that runs as another user must reach the folder that it is given in this one.
      folder.toFile().setExecutable(/* executable= */ true, /* ownerOnly= */ false);
      AtExit.close(() -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
