package dev.halite.server.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import dev.halite.testkit.Unused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.function.Supplier;

/** A self-signed certificate for 127.0.0.1, made by the JDK's keytool. */
public record Certificates(Path keystore, Path pem) {
  public static final String PASSWORD = "keystore-password";

  private static final Supplier<Certificates> LOOPBACK = Suppliers.memoize(Certificates::generate);

  public static Certificates forLoopback() {
    return LOOPBACK.get();
  }

  private static Certificates generate() {
    try {
      Path folder = Files.createDirectories(Unused.path());
      Path keystore = folder.resolve("node.p12");
      Process keytool =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                  "-genkeypair",
                  "-alias",
                  "node",
                  "-keyalg",
                  "EC",
                  "-dname",
                  "CN=node",
                  "-ext",
                  "san=ip:127.0.0.1",
                  "-keystore",
                  keystore.toString(),
                  "-storepass",
                  PASSWORD)
              .start();
      assertThat(keytool.onExit().join().exitValue()).isZero();
      byte[] certificate =
          KeyStore.getInstance(keystore.toFile(), PASSWORD.toCharArray())
              .getCertificate("node")
              .getEncoded();
      return new Certificates(
          keystore,
          Files.writeString(
              folder.resolve("node.pem"),
              "-----BEGIN CERTIFICATE-----\n"
                  + Base64.getMimeEncoder().encodeToString(certificate)
                  + "\n-----END CERTIFICATE-----\n"));
    } catch (IOException | GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
