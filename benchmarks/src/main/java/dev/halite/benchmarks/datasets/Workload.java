package dev.halite.benchmarks.datasets;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import dev.halite.benchmarks.harness.InputTopic;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Seeded queries whose parameters come from a sample of the events, so terms and words are asked
 * for as often as they occur.
 */
public final class Workload {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern TWO_WORDS = Pattern.compile("(?<!\\S)(\\p{L}+) (\\p{L}+)(?!\\S)");
  private static final int SAMPLE = 20_000;
  private static final double FILTER_SHARE = 0.1;
  private static final double GROUP_SHARE = 0.5;

  private final SplittableRandom random = new SplittableRandom(11);
  private final Dataset data;
  private final List<String> terms = new ArrayList<>();
  private final List<Number> numbers = new ArrayList<>();
  private final List<Instant> times = new ArrayList<>();
  private final List<List<String>> texts = new ArrayList<>();
  private final List<Question.Phrase> phrases = new ArrayList<>();

  /** The timed kinds of query. */
  public enum Kind {
    GET,
    FILTER,
    TOP_N,
    TEXT,
    GROUP_BY,
    HISTOGRAM,
    DISTINCT,
    COMPUTED,
    PHRASE,
    FACETS;

    /** The kinds that are asked during the stream. */
    public static final List<Kind> MIXED = List.of(GET, FILTER, TOP_N, TEXT, GROUP_BY);
  }

  public Workload(Dataset data) throws IOException {
    this.data = data;
    for (int taken = 0; taken < SAMPLE; taken++) {
      sample(JSON.readTree(data.event(random.nextLong(data.events())).value()));
    }
    checkArgument(
        Stream.of(terms, numbers, times, texts, phrases).noneMatch(List::isEmpty),
        "The queries need rows with a term, a number, a time and a text of two plain words.");
    numbers.sort(Comparator.comparingDouble(Number::doubleValue));
    Collections.sort(times);
  }

  public List<Question> next(Kind kind, int count) {
    return Stream.generate(() -> next(kind)).limit(count).toList();
  }

  public Question next(Kind kind) {
    return switch (kind) {
      case GET -> new Question.Get(DatasetSchema.keyOf(random.nextLong(data.rows())));
      case FILTER ->
          range(numbers, FILTER_SHARE, (low, high) -> new Question.Filter(pick(terms), low, high));
      case TOP_N -> new Question.TopN(pick(terms));
      case TEXT -> text(new ArrayList<>(pick(texts)));
      case GROUP_BY -> range(times, GROUP_SHARE, Question.GroupBy::new);
      case HISTOGRAM -> range(times, GROUP_SHARE, Question.Histogram::new);
      case DISTINCT -> range(times, GROUP_SHARE, Question.Distinct::new);
      case COMPUTED -> range(times, GROUP_SHARE, Question.Computed::new);
      case PHRASE -> pick(phrases);
      case FACETS -> new Question.Facets(text(new ArrayList<>(pick(texts))));
    };
  }

  /**
   * An event for a probe: an extra row, without time or text, that {@link Question.Probes} finds.
   */
  public InputTopic.Event probe(long number) {
    DatasetSchema schema = data.schema();
    long key = -1 - number;
    String json =
        JSON.createObjectNode()
            .put(DatasetSchema.KEY.name(), DatasetSchema.keyOf(key))
            .put(schema.term().name(), Question.Probes.TERM)
            .put(schema.number().name(), number)
            .toString();
    return new InputTopic.Event(key, json.getBytes(UTF_8));
  }

  private void sample(JsonNode row) {
    DatasetSchema schema = data.schema();
    Function<DatasetSchema.Column, Optional<JsonNode>> cell =
        column -> Optional.of(row.path(column.name())).filter(value -> !value.isNull());
    cell.apply(schema.term()).map(JsonNode::asText).ifPresent(terms::add);
    cell.apply(schema.number()).map(JsonNode::numberValue).ifPresent(numbers::add);
    cell.apply(schema.time())
        .map(time -> Instant.ofEpochMilli(time.asLong()))
        .ifPresent(times::add);
    cell.apply(schema.text())
        .map(text -> plainWordsOf(text.asText()))
        .filter(words -> words.size() > 1)
        .ifPresent(texts::add);
    cell.apply(schema.text())
        .map(text -> TWO_WORDS.matcher(text.asText().toLowerCase(Locale.ROOT)))
        .filter(Matcher::find)
        .ifPresent(words -> phrases.add(new Question.Phrase(words.group(1), words.group(2))));
  }

  /** The words that have only letters, which every analyzer and query syntax reads alike. */
  private static List<String> plainWordsOf(String text) {
    return Splitter.on(' ')
        .splitToStream(text.toLowerCase(Locale.ROOT))
        .filter(word -> word.matches("\\p{L}+"))
        .distinct()
        .toList();
  }

  private Question.Text text(List<String> words) {
    return new Question.Text(words.remove(random.nextInt(words.size())), pick(words));
  }

  private <T> Question range(List<T> sorted, double share, BiFunction<T, T, Question> query) {
    int width = (int) (sorted.size() * share);
    int start = random.nextInt(sorted.size() - width);
    return query.apply(sorted.get(start), sorted.get(start + width));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
