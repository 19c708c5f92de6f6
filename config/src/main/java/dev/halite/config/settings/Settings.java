package dev.halite.config.settings;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One node's settings. Immutable; every name and value was checked when it was made. */
public final class Settings {
  private static final String ENVIRONMENT_PREFIX = "HALITE_";

  /** Settings with these prefixes go to a Kafka or registry client, which validates them itself. */
  private static final List<String> OPEN_PREFIXES = List.of("kafka.", "registry.tls.");

  private final Map<String, String> values;

  private Settings(Map<String, String> values) {
    this.values = values;
    values.keySet().forEach(Settings::requireKnown);
    Setting.all().forEach(this::find);
  }

  /** The defaults, overridden by these values. */
  public static Settings of(Map<String, String> values) {
    return of(Map.of(), Map.of(), values);
  }

  /**
   * Each layer overrides the one before it. In the environment, {@code HALITE_A_B} is {@code a.b},
   * and a variable that names no setting is ignored, since other programs put theirs there too.
   */
  public static Settings of(
      Map<String, String> file, Map<String, String> environment, Map<String, String> overrides) {
    Map<String, String> values = new TreeMap<>(file);
    environment.forEach(
        (variable, value) -> {
          if (variable.startsWith(ENVIRONMENT_PREFIX)) {
            String name =
                variable
                    .substring(ENVIRONMENT_PREFIX.length())
                    .toLowerCase(Locale.ROOT)
                    .replace('_', '.');
            if (isKnown(name)) {
              values.put(name, value);
            }
          }
        });
    values.putAll(overrides);
    values.replaceAll((name, value) -> value.strip());
    return new Settings(values);
  }

  /** These settings with another default, which applies unless the operator has given a value. */
  public Settings withDefault(Setting<?> setting, String text) {
    return of(Map.of(setting.name(), text), Map.of(), values);
  }

  /** The value of a setting that has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new IllegalArgumentException(setting.name() + " has no default"));
  }

  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable(values.get(setting.name()))
        .or(setting::defaultText)
        .map(setting::parse);
  }

  /** The settings of every Kafka client: {@code kafka.a.b} is returned as {@code a.b}. */
  public Map<String, String> kafka() {
    return under("kafka.");
  }

  /** The registry client's settings: {@code url}, {@code auth.basic}, {@code tls.*} and so on. */
  public Map<String, String> registry() {
    return under("registry.");
  }

  /** Names only, so that no secret can reach a log this way. */
  @Override
  public String toString() {
    return "Settings" + values.keySet();
  }

  private Map<String, String> under(String prefix) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().startsWith(prefix))
        .collect(
            toUnmodifiableMap(
                entry -> entry.getKey().substring(prefix.length()), Map.Entry::getValue));
  }

  private static void requireKnown(String name) {
    if (!isKnown(name)) {
      throw ErrorCode.INVALID_VALUE.error(
          "There is no setting %s.%s The manual's page on settings lists them all.",
          name, Suggestions.didYouMean(name, names()));
    }
  }

  private static boolean isKnown(String name) {
    return names().contains(name) || OPEN_PREFIXES.stream().anyMatch(name::startsWith);
  }

  private static List<String> names() {
    return Setting.all().stream().map(Setting::name).toList();
  }
}
