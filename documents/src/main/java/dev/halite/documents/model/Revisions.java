package dev.halite.documents.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A revision is a generation, a hyphen, and a hash of the previous revision and the new body. A new
 * revision thus identifies the revision that it replaces, so a compare-and-set needs to send only
 * the new one.
 */
public final class Revisions {
  private static final Pattern FORM = Pattern.compile("\\d{1,18}-[!#-\\[\\]-~]{1,128}");

  private Revisions() {}

  /**
   * The revision after {@code previous}, which is null for a new document. A null body is a delete.
   */
  public static String after(@Nullable String previous, @Nullable String body) {
    return (previous == null ? 1 : generationOf(previous) + 1)
        + "-"
        + Hashing.murmur3_128()
            .newHasher()
            .putBytes((previous + "\n" + body).getBytes(UTF_8))
            .hash();
  }

  public static long generationOf(String revision) {
    return Long.parseLong(revision, 0, revision.indexOf('-'), 10);
  }

  /**
   * Returns the text if it is a valid revision, which needs no escaping in JSON or a header. Throws
   * a 400 otherwise.
   */
  public static String checked(@Nullable String text) {
    if (text == null || !FORM.matcher(text).matches()) {
      throw DocumentException.badRequest("Invalid rev format");
    }
    return text;
  }
}
