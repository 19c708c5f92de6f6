package dev.halite.stores.search;

import static dev.halite.stores.Deadlines.ample;

import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.limits.Budget;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Inputs;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.Collector;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.partition.TextStatistics;
import dev.halite.plan.predicates.Filters;
import dev.halite.plan.text.Analyzers;
import dev.halite.plan.text.Clause;
import dev.halite.plan.text.TextAnalyzer.Token;
import dev.halite.plan.text.TextSearch;
import dev.halite.serdes.entries.Entry;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a search index should answer, worked out entry by entry from a map. */
final class Model {
  private static final List<Field.Declared> FIELDS =
      Goods.COLUMNS.stream().map(Column::field).toList();

  private final TimePartitioning time;
  private final Map<String, Row> rows = new HashMap<>();
  private final Map<String, List<Token>> analysed = new HashMap<>();
  private Row current;

  record Row(long slot, long id, Entry entry) {
    Object value(Field field, long now) {
      int position = FIELDS.indexOf(field);
      return position == Goods.INDEXED.size() ? id : entry.valueAt(position, now);
    }
  }

  Model(TimePartitioning time) {
    this.time = time;
  }

  /** A null row is a tombstone. */
  void apply(byte[] key, Row row) {
    rows.compute(HexFormat.of().formatHex(key), (unused, old) -> row);
  }

  Map<Long, Long> sizes(long now) {
    return visible(now).stream()
        .collect(
            Collectors.groupingBy(
                row -> time == null || row.slot() > time.lastSlot(now) ? -1L : row.slot(),
                Collectors.counting()));
  }

  PartitionResult answer(PartitionQuery query) {
    long now = query.now();
    Inputs inputs =
        input -> {
          if (input instanceof Expression.Score score) {
            TextStatistics statistics = statistics(score.match(), now);
            TextSearch search =
                TextSearch.of("english", score.match().search(), Budget.unlimited());
            return () -> score(search, statistics, (String) current.value(Goods.INFO.field(), now));
          }
          return () -> current.value(((Expression.Reference) input).field(), now);
        };
    BooleanSupplier filter = Filters.compile(query.filter(), inputs, Budget.unlimited());
    Collector collector = Collector.of(query, inputs, ample());
    Access.Search access = (Access.Search) query.access();
    for (Row row : visible(now)) {
      current = row;
      boolean reached =
          time == null
              || (row.slot() >= access.fromSlot() && row.slot() <= access.toSlot())
              || (access.withNullTimes() && row.value(Goods.TIME.field(), now) == null);
      if (reached && filter.getAsBoolean()) {
        collector.collect();
      }
    }
    return collector.result(0);
  }

  TextStatistics statistics(Expression.Match match, long now) {
    List<List<Token>> texts =
        visible(now).stream()
            .flatMap(row -> Stream.ofNullable((String) row.value(Goods.INFO.field(), now)))
            .map(this::tokens)
            .toList();
    Map<String, Long> frequencies = new HashMap<>();
    for (Clause clause : wanted(TextSearch.of("english", match.search(), Budget.unlimited()))) {
      for (String term : termsOf(clause)) {
        frequencies.put(term, texts.stream().filter(new Clause.Word(term)::isIn).count());
      }
    }
    return new TextStatistics(
        match, texts.size(), texts.stream().mapToLong(List::size).sum(), frequencies);
  }

  private double score(TextSearch search, TextStatistics statistics, String text) {
    if (text == null || !search.matches(text, Budget.unlimited())) {
      return 0;
    }
    List<Token> tokens = tokens(text);
    double average = (double) statistics.totalLength() / statistics.documents();
    double score = 0;
    for (Clause clause : wanted(search).stream().filter(each -> each.isIn(tokens)).toList()) {
      score += clause instanceof Clause.Prefix ? 1 : 0;
      for (String term : termsOf(clause)) {
        double having = statistics.documentFrequencies().get(term);
        double frequency =
            (double) tokens.stream().filter(token -> token.term().equals(term)).count();
        double idf = StrictMath.log(1 + (statistics.documents() - having + 0.5) / (having + 0.5));
        score += idf * frequency / (frequency + 1.2 * (0.25 + 0.75 * tokens.size() / average));
      }
    }
    return score;
  }

  private List<Token> tokens(String text) {
    return analysed.computeIfAbsent(text, Analyzers.named("english")::tokens);
  }

  private static List<Clause> wanted(TextSearch search) {
    return Stream.concat(search.required().stream(), search.optional().stream()).toList();
  }

  private static List<String> termsOf(Clause clause) {
    return clause instanceof Clause.Word word
        ? List.of(word.term())
        : clause instanceof Clause.Phrase phrase ? phrase.terms() : List.of();
  }

  private List<Row> visible(long now) {
    return rows.values().stream()
        .filter(row -> row.entry().rowExpiry() > now)
        .filter(
            row ->
                time == null
                    || !(row.entry().values().get(0) instanceof Instant at)
                    || at.toEpochMilli() >= now - time.ttlMillis())
        .toList();
  }
}
