package dev.halite.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import java.security.MessageDigest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Authenticates calls between nodes. A peer can read every table, as an admin's token can. */
public final class ClusterSecret {
  private final String proof;

  private ClusterSecret(String proof) {
    this.proof = proof;
  }

  /**
   * Without {@code cluster.secret}, nodes without tokens accept each other, and a node with tokens
   * accepts only itself. The cluster's name is part of the proof, so a node never answers for
   * another cluster that has taken over an address.
   */
  public static ClusterSecret of(String cluster, Settings settings) {
    String secret =
        settings
            .find(Setting.CLUSTER_SECRET)
            .orElseGet(
                () ->
                    settings.find(Setting.TOKENS_FILE).isPresent()
                        ? UUID.randomUUID().toString()
                        : "");
    return new ClusterSecret(
        Hashing.sha256().hashString(cluster + "\n" + secret, UTF_8).toString());
  }

  /** A hash of the secret, which is safe in a header whatever characters the secret has. */
  public String proof() {
    return proof;
  }

  public void check(@Nullable String shown) {
    if (shown == null || !MessageDigest.isEqual(shown.getBytes(UTF_8), proof.getBytes(UTF_8))) {
      throw ErrorCode.FORBIDDEN.error(
          "Only nodes of this cluster may call here. Give every node the same --cluster and"
              + " cluster.secret.");
    }
  }
}
