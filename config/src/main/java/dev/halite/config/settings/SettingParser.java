package dev.halite.config.settings;

import com.google.common.primitives.Ints;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the text of a setting.
 *
 * @param expected completes "expected ..." in an error
 * @param function returns empty for invalid text
 */
record SettingParser<T>(String expected, Function<String, Optional<T>> function) {
  private static final Pattern SIZE = Pattern.compile("(\\d{1,15}) ?(?:([kmg])(?:i?b)?)?");

  static final SettingParser<String> TEXT =
      new SettingParser<>("some text", text -> Optional.of(text).filter(value -> !value.isEmpty()));

  static final SettingParser<Boolean> FLAG =
      new SettingParser<>(
          "true or false",
          text ->
              Optional.of(text)
                  .filter(value -> value.matches("(?i)true|false"))
                  .map(Boolean::valueOf));

  static final SettingParser<String> LEVEL =
      new SettingParser<>(
          "off, error, warn, info or debug",
          text ->
              Optional.of(text).filter(value -> value.matches("(?i)off|error|warn|info|debug")));

  static final SettingParser<Duration> MILLISECONDS =
      new SettingParser<>(
          "a number of milliseconds, 1 or more",
          text -> count(1).function().apply(text).map(Duration::ofMillis));

  static final SettingParser<Long> BYTES =
      new SettingParser<>(
          "a number of bytes, or a size such as 64KB, 512MB or 2GB", SettingParser::bytes);

  static final SettingParser<URI> URL =
      new SettingParser<>(
          "a URL such as https://node1.example.com:7070, with no path", SettingParser::url);

  static SettingParser<Integer> count(int least) {
    return new SettingParser<>(
        "a whole number, " + least + " or more",
        text -> Optional.ofNullable(Ints.tryParse(text)).filter(value -> value >= least));
  }

  static SettingParser<Long> megabytesAtMost(long most) {
    return new SettingParser<>(
        "a number of bytes or a size such as 64KB, up to " + most + "MB",
        text -> bytes(text).filter(value -> value <= most << 20));
  }

  private static Optional<Long> bytes(String text) {
    Matcher size = SIZE.matcher(text.toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      return Optional.empty();
    }
    int shift = size.group(2) == null ? 0 : 10 * (1 + "kmg".indexOf(size.group(2)));
    return Optional.of(Long.parseLong(size.group(1)))
        .filter(number -> number > 0 && number <= Long.MAX_VALUE >> shift)
        .map(number -> number << shift);
  }

  private static Optional<URI> url(String text) {
    try {
      return Optional.of(new URI(text.replaceFirst("/$", "")))
          .filter(url -> url.getHost() != null && url.toString().matches("https?://[^/?#@]+"));
    } catch (URISyntaxException malformed) {
      return Optional.empty();
    }
  }
}
