package dev.halite.sql.definitions;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.values.Durations;
import dev.halite.config.values.ValueText;
import dev.halite.sql.tree.OptionList;
import dev.halite.sql.tree.OptionList.Option;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list of {@code name = value}. Names are case-insensitive, and quotes around a value optional.
 */
final class Options {
  private static final String NONE = "none";
  private static final Pattern TOPIC = Pattern.compile("(?!\\.{1,2}$)[A-Za-z0-9._-]{1,249}");

  private final Map<String, Option> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Refuses a name that is repeated, or is not among {@code known}. */
  Options(@Nullable OptionList list, Collection<String> known) {
    for (Option option : list == null ? List.<Option>of() : list.options()) {
      String name = option.name();
      if (known.stream().noneMatch(name::equalsIgnoreCase)) {
        throw DefinitionChecks.at(
            option,
            "There is no option %s here.%s The options are %s.",
            name,
            Suggestions.didYouMean(name, known),
            String.join(", ", known));
      } else if (byName.put(name, option) != null) {
        throw DefinitionChecks.at(option, "The option %s is given twice. Keep one.", name);
      }
    }
  }

  boolean has(String name) {
    return byName.containsKey(name);
  }

  boolean hasAny(Collection<String> names) {
    return names.stream().anyMatch(this::has);
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(byName.get(name)).map(Option::value);
  }

  /** Reads an option that {@code 'none'} removes. Returns {@code current} if it is not given. */
  <T> @Nullable T removable(String name, @Nullable T current, Function<String, Optional<T>> read) {
    if (!has(name)) {
      return current;
    }
    return text(name).filter(NONE::equalsIgnoreCase).isPresent()
        ? null
        : read.apply(name).orElseThrow();
  }

  <E extends Enum<E>> Optional<E> choice(String name, List<E> choices) {
    return read(
        name,
        text -> choices.stream().filter(choice -> choice.name().equalsIgnoreCase(text)).findFirst(),
        "one of " + choices.stream().map(Options::spelling).collect(joining(", ")));
  }

  Optional<Boolean> flag(String name) {
    return read(
        name,
        text ->
            Stream.of(true, false)
                .filter(truth -> truth.toString().equalsIgnoreCase(text))
                .findFirst(),
        "TRUE or FALSE");
  }

  Optional<Integer> count(String name, int most) {
    return read(
        name,
        text -> Optional.ofNullable(Ints.tryParse(text)).filter(n -> n >= 1 && n <= most),
        "a whole number from 1 to " + most);
  }

  /** Reads a positive duration, in milliseconds. */
  Optional<Long> duration(String name) {
    return read(
        name,
        text -> Durations.parse(text).filter(millis -> millis > 0),
        "a duration above 0 with a unit (ms, s, m, h or d), as in " + name + " = '30d'");
  }

  Optional<String> topic(String name) {
    return read(
        name,
        text -> Optional.of(text).filter(TOPIC.asMatchPredicate()),
        "a Kafka topic's name: up to 249 letters, digits, dots, dashes and underscores");
  }

  /** Reads an option with {@code parser}, and refuses the text if the parser returns empty. */
  <T> Optional<T> read(String name, Function<String, Optional<T>> parser, String expected) {
    return text(name)
        .map(
            text ->
                parser
                    .apply(text)
                    .orElseThrow(
                        () ->
                            refusal(
                                name,
                                "%s is %s, but it takes %s.",
                                name,
                                ValueText.quoted(text),
                                expected)));
  }

  /** Creates an INVALID_DEFINITION error, at the option's position if the option was given. */
  @FormatMethod
  HaliteException refusal(String name, @FormatString String format, @Nullable Object... arguments) {
    HaliteException error = ErrorCode.INVALID_DEFINITION.error(format, arguments);
    Option option = byName.get(name);
    return option == null ? error : option.locate(error);
  }

  /** A choice as SQL. */
  static String spelling(Enum<?> choice) {
    return ValueText.quoted(choice.name().toLowerCase(Locale.ROOT));
  }
}
