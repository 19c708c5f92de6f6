package dev.halite.server.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.sql.requests.Permissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The tokens file. A line is a token, a role and, optionally, databases and then topics; a token
 * may have several.
 *
 * <pre>
 * # token           role   databases
 * 3f9c0a7be41d52c8  admin
 * 77b1e0c95a2f48d3  write  shop,billing
 * 77b1e0c95a2f48d3  read
 * c41d9e07b2a85f36  admin  shop  topics=shop.*,orders
 * </pre>
 *
 * <p>Tokens are looked up by digest, so the time of a look-up reveals nothing about them. No error
 * quotes the file, since any word of a mistyped line may be a token.
 */
public final class Tokens {
  private static final Logger LOG = LoggerFactory.getLogger(Tokens.class);
  private static final Pattern TOKEN = Pattern.compile("[!-~]{16,}");
  private static final Splitter WORDS = Splitter.onPattern("\\s+").limit(3);
  private static final Splitter TOPICS = Splitter.onPattern("(?i)(^|\\s+)topics\\s*=").limit(2);
  private static final Splitter NAMES = Splitter.on(',').trimResults();

  /** A role in some databases or, if none is named, in all, and the topics that they may use. */
  private record Grant(Permissions.Role role, List<String> databases, List<TopicPattern> topics) {
    boolean reaches(String topic, String database) {
      return allows(Permissions.Role.ADMIN, database)
          && (databases.isEmpty() || topics.stream().anyMatch(pattern -> pattern.matches(topic)));
    }

    boolean allows(Permissions.Role wanted, @Nullable String database) {
      return role.compareTo(wanted) >= 0
          && (databases.isEmpty()
              || databases.stream().anyMatch(name -> name.equalsIgnoreCase(database)));
    }
  }

  /** The lines of one token. */
  private record Grants(List<Grant> held) implements Permissions {
    @Override
    public boolean allows(Role role, @Nullable String database) {
      return held.stream().anyMatch(grant -> grant.allows(role, database));
    }

    @Override
    public boolean reaches(String topic, String database) {
      return held.stream().anyMatch(grant -> grant.reaches(topic, database));
    }
  }

  private final Map<HashCode, List<Grant>> grants = new HashMap<>();

  private Tokens() {}

  public static Tokens read(Path file) {
    try {
      return parse(Files.readAllLines(file));
    } catch (IOException failure) {
      throw ErrorCode.INVALID_VALUE.error("Cannot read auth.tokens.file: %s", failure);
    } catch (HaliteException malformed) {
      throw malformed.about(file.toString());
    }
  }

  static Tokens parse(List<String> lines) {
    Tokens tokens = new Tokens();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index).strip();
      if (!line.isEmpty() && !line.startsWith("#")) {
        tokens.add(WORDS.splitToList(line), index + 1);
      }
    }
    if (tokens.grants.isEmpty()) {
      throw ErrorCode.INVALID_VALUE.error(
          "It holds no token. Add a line: a token, then read, write or admin.");
    }
    return tokens;
  }

  /** What a token may do, or nothing if it is unknown. */
  public Optional<Permissions> permissionsOf(String token) {
    return Optional.ofNullable(grants.get(digest(token))).map(Grants::new);
  }

  /** Signs a text with a token. The signature does not reveal the token. */
  public static String sign(String token, String text) {
    return sign(digest(token), text);
  }

  /** What the token that signed a text may do, or nothing if none of these did. */
  public Optional<Permissions> permissionsOfSigner(String text, String signature) {
    return grants.entrySet().stream()
        .filter(
            held ->
                MessageDigest.isEqual(
                    sign(held.getKey(), text).getBytes(UTF_8), signature.getBytes(UTF_8)))
        .findAny()
        .map(held -> new Grants(held.getValue()));
  }

  private static String sign(HashCode digest, String text) {
    return Hashing.hmacSha256(digest.asBytes()).hashString(text, UTF_8).toString();
  }

  private void add(List<String> words, int line) {
    if (!TOKEN.matcher(words.get(0)).matches()) {
      throw ErrorCode.INVALID_VALUE.error(
          "Line %d must start with a token of at least 16 ASCII characters. `openssl rand -hex 16`"
              + " makes one.",
          line);
    }
    Permissions.Role role =
        words.size() < 2
            ? null
            : Enums.getIfPresent(Permissions.Role.class, words.get(1).toUpperCase(Locale.ROOT))
                .orNull();
    if (role == null) {
      throw ErrorCode.INVALID_VALUE.error(
          "Line %d must have read, write or admin after its token.", line);
    }
    List<String> rest = words.size() < 3 ? List.of() : TOPICS.splitToList(words.get(2));
    if (!rest.isEmpty() && rest.get(0).isEmpty()) {
      throw ErrorCode.INVALID_VALUE.error(
          "Line %d has topics but no databases, and an admin of all databases reaches every topic."
              + " Name the databases before topics=.",
          line);
    }
    List<String> databases = rest.isEmpty() ? List.of() : NAMES.splitToList(rest.get(0));
    if (databases.stream()
        .anyMatch(
            name ->
                name.isEmpty() || name.contains("#") || name.contains("=") || name.equals("*"))) {
      throw ErrorCode.INVALID_VALUE.error(
          "Line %d must have the names of databases after its role, separated by commas, or"
              + " nothing, for all databases. Only topics= may follow them.",
          line);
    }
    List<TopicPattern> topics = rest.size() < 2 ? List.of() : topics(rest.get(1), line);
    if (!topics.isEmpty() && role != Permissions.Role.ADMIN) {
      LOG.warn("Line {} of auth.tokens.file gives no topics, since only an admin line does.", line);
    }
    grants
        .computeIfAbsent(digest(words.get(0)), token -> new ArrayList<>())
        .add(new Grant(role, databases, topics));
  }

  private static List<TopicPattern> topics(String list, int line) {
    List<String> patterns = NAMES.splitToList(list);
    if (!patterns.stream().allMatch(TopicPattern::isValid)) {
      throw ErrorCode.INVALID_VALUE.error(
          "Line %d must end, after topics=, with the names of topics, separated by commas. In a"
              + " name, * stands for any text.",
          line);
    }
    return patterns.stream().map(TopicPattern::of).toList();
  }

  private static HashCode digest(String token) {
    return Hashing.sha256().hashString(token, UTF_8);
  }
}
