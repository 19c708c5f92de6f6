package dev.halite.server.testing;

import com.google.common.base.Suppliers;
import dev.halite.testkit.Unused;
import dev.halite.testkit.processes.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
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
      List<String> options =
          List.of("-genkeypair", "-alias", "node", "-keyalg", "EC", "-dname", "CN=node");
      ProcessBuilder keytool = Commands.jdkTool("keytool", options);
      keytool.command().addAll(List.of("-ext", "san=ip:127.0.0.1"));
      keytool.command().addAll(List.of("-keystore", keystore.toString(), "-storepass", PASSWORD));
      Forked.outputOf(keytool);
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
