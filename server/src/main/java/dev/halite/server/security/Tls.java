package dev.halite.server.security;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.connectors.tls.Authorities;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads the files that the settings {@code http.tls.*} and {@code registry.tls.*} name. */
public final class Tls {
  private static final String CA_FILE = "tls.ca.file";
  private static final String KEYSTORE = "tls.keystore";
  private static final String PASSWORD = "tls.keystore.password";
  private static final List<String> REGISTRY_NAMES = List.of(CA_FILE, KEYSTORE, PASSWORD);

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

  /** The authorities that other nodes' certificates are checked against, if not the JVM's. */
  static Optional<SSLContext> trust(Settings settings) {
    try {
      return settings.find(Setting.TLS_CA_FILE).map(Path::of).map(Authorities::trusting);
    } catch (IllegalArgumentException unreadable) {
      throw ErrorCode.INVALID_VALUE.error("http.tls.ca.file: %s", unreadable.getMessage());
    }
  }

  /**
   * Checks the names of the {@code registry.*} settings, which come without that prefix. The files
   * are read when the context is asked for.
   */
  public static Supplier<SSLContext> forRegistry(Map<String, String> settings) {
    for (String name : settings.keySet()) {
      if (name.startsWith("tls.") && !REGISTRY_NAMES.contains(name)) {
        throw ErrorCode.INVALID_VALUE.error(
            "There is no setting registry.%s.%s Under registry. there are %s.",
            name, Suggestions.didYouMean(name, REGISTRY_NAMES), String.join(", ", REGISTRY_NAMES));
      }
    }
    return () -> registryContext(settings);
  }

  private static SSLContext registryContext(Map<String, String> settings) {
    String authorities = settings.get(CA_FILE);
    String keystore = settings.get(KEYSTORE);
    char[] password = settings.getOrDefault(PASSWORD, "").toCharArray();
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(
          keystore == null
              ? null
              : keysIn(KeyStore.getInstance(new File(keystore), password), password),
          authorities == null ? null : Authorities.trustManagers(Path.of(authorities)),
          null);
      return context;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException unusable) {
      throw ErrorCode.INVALID_VALUE.error(
          "The registry.tls settings cannot be used: %s. registry.%s names a PEM file, and"
              + " registry.%s a PKCS #12 file.",
          unusable.getMessage(), CA_FILE, KEYSTORE);
    }
  }

  private static KeyManager[] keysIn(KeyStore store, char[] password)
      throws GeneralSecurityException {
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, password);
    return keys.getKeyManagers();
  }

  private static SSLContext load(String file, char[] password) {
    try {
      KeyStore store = KeyStore.getInstance(new File(file), password);
      requireKey(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keysIn(store, password), null, null);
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
