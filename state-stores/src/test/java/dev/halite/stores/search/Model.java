package dev.halite.stores.search;

import static dev.halite.stores.Deadlines.ample;
import static java.nio.charset.StandardCharsets.UTF_8;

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
import dev.halite.plan.text.ClauseFinder;
import dev.halite.plan.text.TextSearch;
import dev.halite.plan.text.WordPattern;
import dev.halite.serdes.entries.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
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
  private final Map<String, Analysed> analysed = new HashMap<>();
  private Row current;

  private record Analysed(List<String> terms, int length) {}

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
            TextSearch search = score.match().parse(Budget.unlimited());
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
    List<Analysed> texts =
        visible(now).stream()
            .flatMap(row -> Stream.ofNullable((String) row.value(Goods.INFO.field(), now)))
            .map(this::analysed)
            .toList();
    Map<String, Long> frequencies = new HashMap<>();
    for (Clause clause : wanted(match.parse(Budget.unlimited()))) {
      for (String term : termsOf(clause)) {
        frequencies.put(term, texts.stream().filter(text -> text.terms().contains(term)).count());
      }
    }
    return new TextStatistics(
        match,
        List.of(
            frequencies.isEmpty()
                ? new TextStatistics.OfColumn(0, 0, frequencies)
                : new TextStatistics.OfColumn(
                    texts.size(), texts.stream().mapToLong(Analysed::length).sum(), frequencies)));
  }

  private double score(TextSearch search, TextStatistics totals, String text) {
    ClauseFinder finder =
        new ClauseFinder(search.clausesOf(0), Analyzers.named("english"), Budget.unlimited());
    finder.read(text);
    if (!search.matches(finder::has)) {
      return 0;
    }
    TextStatistics.OfColumn statistics = totals.columns().get(0);
    Analysed words = analysed(text);
    double average = (double) statistics.totalLength() / statistics.documents();
    double score = 0;
    for (Clause clause : wanted(search).stream().filter(finder::has).toList()) {
      double gain =
          clause.words().stream().filter(word -> !word.isExact()).mapToDouble(word -> 1).sum();
      for (String term : termsOf(clause)) {
        double having = statistics.documentFrequencies().get(term);
        double frequency = Collections.frequency(words.terms(), term);
        double idf = StrictMath.log(1 + (statistics.documents() - having + 0.5) / (having + 0.5));
        gain += idf * frequency / (frequency + 1.2 * (0.25 + 0.75 * words.length() / average));
      }
      score += gain;
    }
    return score;
  }

  private Analysed analysed(String text) {
    return analysed.computeIfAbsent(
        text,
        added -> {
          List<String> terms = new ArrayList<>();
          return new Analysed(
              terms,
              Analyzers.named("english")
                  .forEachTerm(
                      text,
                      (bytes, from, length, position) ->
                          terms.add(new String(bytes, from, length, UTF_8))));
        });
  }

  private static List<Clause> wanted(TextSearch search) {
    return search.wanted().stream().flatMap(part -> part.clauses().stream()).toList();
  }

  private static List<String> termsOf(Clause clause) {
    return clause.words().stream()
        .filter(WordPattern::isExact)
        .flatMap(word -> word.terms().stream())
        .toList();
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
