package dev.halite.plan.expressions;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a JSON value: {@code $.items[0]."unit price"}, or one bare key or position. */
public final class JsonPath {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int LONGEST = 65_536;
  private static final Pattern STEP =
      Pattern.compile("\\.\"([^\"]*)\"|\\.([^.\\[\"*]+)|\\[([0-9]+)]|\\['([^']*)']");

  private final JsonPointer pointer;

  private JsonPath(JsonPointer pointer) {
    this.pointer = pointer;
  }

  /**
   * Throws INVALID_QUERY for a malformed path. Text that does not start with {@code $} is one key.
   */
  public static JsonPath parse(String path) {
    if (path.length() > LONGEST) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "A JSON path has %,d characters, and the limit is %,d. Shorten it.",
          path.length(), LONGEST);
    }
    if (!path.startsWith("$")) {
      return new JsonPath(JsonPointer.empty().appendProperty(path));
    }
    StringBuilder pointer = new StringBuilder();
    Matcher step = STEP.matcher(path);
    for (int at = 1; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        throw ErrorCode.INVALID_QUERY.error(
            "'%.60s' is not a JSON path. Write keys and positions, as in '$.items[0].name'.", path);
      }
      for (int group = 1; group <= step.groupCount(); group++) {
        if (step.group(group) != null) {
          pointer.append(JsonPointer.empty().appendProperty(step.group(group)));
        }
      }
    }
    return new JsonPath(JsonPointer.compile(pointer.toString()));
  }

  /** The path of some keys and positions, from the outside in. */
  public static JsonPath of(List<String> steps) {
    return new JsonPath(
        JsonPointer.compile(
            steps.stream()
                .map(step -> JsonPointer.empty().appendProperty(step).toString())
                .collect(joining())));
  }

  /** The keys and positions, from the outside in. */
  public List<String> steps() {
    List<String> steps = new ArrayList<>();
    for (JsonPointer rest = pointer; !rest.matches(); rest = rest.tail()) {
      steps.add(rest.getMatchingProperty());
    }
    return steps;
  }

  /** The value at this path, or null if there is none or it is JSON's null. */
  @Nullable JsonText find(JsonText json) {
    JsonText found = pointer.matches() ? json : search(json);
    return found == null || found.text().equals("null") ? null : found;
  }

  private @Nullable JsonText search(JsonText json) {
    try (JsonParser in =
        new FilteringParserDelegate(
            JSON.createParser(json.text()),
            new JsonPointerBasedFilter(pointer),
            TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
            false)) {
      return in.nextToken() == null ? null : ValueJson.copy(in);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
