package dev.halite.server.security;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.connectors.tls.Authorities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads the files that {@code http.tls.*} names. */
final class Tls {
  private Tls() {}

  /** The node's own key and certificate, if it speaks HTTPS. */
  static Optional<SSLContext> identity(Settings settings) {
    Optional<String> keystore = settings.find(Setting.TLS_KEYSTORE);
    Optional<String> password = settings.find(Setting.TLS_KEYSTORE_PASSWORD);
    if (keystore.isEmpty() && password.isPresent()) {
      throw ErrorCode.INVALID_VALUE.error(
          "http.tls.keystore.password is set, but http.tls.keystore is not. Set both, or neither.");
    }
    return keystore.map(file -> load(file, password.orElse("").toCharArray()));
  }

  /** What other nodes are checked against, if not the JVM's authorities. */
  static Optional<SSLContext> trust(Settings settings) {
    try {
      return settings.find(Setting.TLS_CA_FILE).map(Path::of).map(Authorities::trusting);
    } catch (IllegalArgumentException unreadable) {
      throw ErrorCode.INVALID_VALUE.error("http.tls.ca.file: %s", unreadable.getMessage());
    }
  }

  private static SSLContext load(String file, char[] password) {
    try {
      KeyStore store = KeyStore.getInstance(new File(file), password);
      requireKey(store);
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, password);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException failure) {
      throw ErrorCode.INVALID_VALUE.error(
          "Cannot use %s as http.tls.keystore: %s. Give a PKCS #12 file and its"
              + " http.tls.keystore.password.",
          file, failure.getMessage());
    }
  }

  private static void requireKey(KeyStore store) throws GeneralSecurityException {
    for (String alias : Collections.list(store.aliases())) {
      if (store.isKeyEntry(alias)) {
        return;
      }
    }
    throw new GeneralSecurityException("it holds no private key");
  }
}
