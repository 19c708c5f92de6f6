package dev.halite.benchmarks.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.benchmarks.harness.InputTopic;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A shop's goods, each a function of its id, and searches for them. Texts are like English: words
 * follow Zipf's law, some are inflected, and descriptions have stop words.
 */
public final class GeneratedGoods {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int VOCABULARY = 30_000;
  private static final int COMMON_WORDS = 20;
  private static final List<String> ENDINGS = List.of("", "", "", "", "", "s", "ing", "ed");
  private static final List<String> STOP_WORDS = List.of("the", "of", "and", "with", "for", "a");
  private static final List<String> WORDS = vocabulary();

  /** The kinds of search that a shop's page sends. */
  public enum SearchKind {
    /** Two of the commonest words, in a row. */
    PHRASE,
    /** Two words of a name, both required, the longer of them with a letter changed. */
    TYPOS,
    /** A word of a name, and the first letters of the next. */
    KEYSTROKE,
    /** A word of a name, with the total and three facets. */
    FACETS
  }

  /** A search of one or two words. */
  public record ShopSearch(SearchKind kind, List<String> words) {}

  private GeneratedGoods() {}

  public static InputTopic.Event event(long id) {
    SplittableRandom random = new SplittableRandom(id);
    ObjectNode goods =
        JSON.createObjectNode().put("id", id).put("name", String.join(" ", name(random)));
    goods.put(
        "info",
        Stream.generate(() -> random.nextInt(4) == 0 ? pick(STOP_WORDS, random) : word(random))
            .limit(random.nextInt(8, 25))
            .collect(joining(" ")));
    goods
        .put("brand", "brand-" + GeneratedOrders.zipf(500, random))
        .put("price", random.nextInt(50_000));
    goods.putPOJO(
        "tags",
        Stream.generate(() -> "tag-" + GeneratedOrders.zipf(100, random))
            .limit(random.nextInt(1, 4))
            .distinct()
            .toList());
    goods
        .putObject("attrs")
        .put("color", "color-" + random.nextInt(12))
        .putObject("size")
        .put("ml", 50 * random.nextInt(1, 40));
    return new InputTopic.Event(id, goods.toString().getBytes(UTF_8));
  }

  /** A search that some of the first {@code rows} goods answer. */
  public static ShopSearch search(SearchKind kind, int rows, SplittableRandom random) {
    List<String> name = name(new SplittableRandom(random.nextInt(rows)));
    String next = name.get(1);
    return new ShopSearch(
        kind,
        switch (kind) {
          case PHRASE ->
              Stream.generate(() -> WORDS.get(random.nextInt(1, COMMON_WORDS + 1)))
                  .limit(2)
                  .toList();
          case TYPOS ->
              name.get(0).length() > next.length()
                  ? List.of(mistyped(name.get(0), random), next)
                  : List.of(name.get(0), mistyped(next, random));
          case KEYSTROKE ->
              List.of(name.get(0), next.substring(0, random.nextInt(1, next.length() + 1)));
          case FACETS -> List.of(next);
        });
  }

  private static List<String> name(SplittableRandom random) {
    return Stream.generate(() -> word(random)).limit(random.nextInt(2, 6)).toList();
  }

  private static String word(SplittableRandom random) {
    return WORDS.get(GeneratedOrders.zipf(VOCABULARY, random)) + pick(ENDINGS, random);
  }

  private static String mistyped(String word, SplittableRandom random) {
    char[] letters = word.toCharArray();
    letters[random.nextInt(letters.length)] = 'x';
    return new String(letters);
  }

  private static List<String> vocabulary() {
    SplittableRandom random = new SplittableRandom(1);
    Supplier<String> consonant =
        () -> String.valueOf("bcdfghklmnprtvwz".charAt(random.nextInt(16)));
    Supplier<String> syllable = () -> consonant.get() + "aeiou".charAt(random.nextInt(5));
    return Stream.generate(
            () ->
                Stream.generate(syllable).limit(random.nextInt(2, 5)).collect(joining())
                    + consonant.get())
        .distinct()
        .limit(VOCABULARY)
        .toList();
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
