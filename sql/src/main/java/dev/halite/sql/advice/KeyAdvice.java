package dev.halite.sql.advice;

import static java.util.stream.Collectors.joining;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.IndexLayout.PartitionKey;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.keys.Placement;
import dev.halite.config.values.Durations;
import dev.halite.config.values.Type;
import dev.halite.sql.definitions.DefinitionText;
import dev.halite.sql.parsing.Names;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges some columns as a partition key. */
public record KeyAdvice(Table table, List<Field> key, KeySpread spread) {
  private static final long TOO_FEW = 500;
  private static final int MOST_SALTED_COLUMNS = 2;
  private static final int LEAST_BITS = 4;

  /** The possible judgements. The first that applies is given. */
  public enum Verdict {
    TOO_FEW_KEYS,
    TIME_HOTSPOT,
    ONE_ROW_PER_KEY,
    SKEWED,
    GOOD
  }

  public Verdict verdict() {
    if (spread.distinctKeys() <= TOO_FEW) {
      return Verdict.TOO_FEW_KEYS;
    } else if (key.stream().allMatch(this::isTime)) {
      return Verdict.TIME_HOTSPOT;
    } else if (spread.distinctKeys() * 10 >= spread.rows() * 9) {
      return Verdict.ONE_ROW_PER_KEY;
    }
    return spread.topKeyRows() * 10 >= spread.rows() ? Verdict.SKEWED : Verdict.GOOD;
  }

  public String reason() {
    String measured =
        String.format(
            Locale.ROOT,
            "%,d rows have %,d keys, and the commonest has %.1f%% of them. ",
            spread.rows(),
            spread.distinctKeys(),
            100 * spread.topKeyShare());
    return measured
        + switch (verdict()) {
          case TOO_FEW_KEYS ->
              "So few keys fill partitions unevenly, and no key can outgrow one. Salt them with"
                  + " _id.";
          case TIME_HOTSPOT ->
              "New rows share the latest time, so they would all go to one partition. Partition by"
                  + " ranges of time, and hash something else.";
          case ONE_ROW_PER_KEY ->
              "Writes spread evenly, but a key groups nothing: only a look-up of one row reads one"
                  + " partition. Use it for such look-ups, and a key that queries share for the"
                  + " rest.";
          case SKEWED ->
              "Its partition would be far larger than the others. Salt the key with _id.";
          case GOOD -> "Rows spread evenly, and a query for one key reads one partition.";
        };
  }

  /** Suggests an index for queries by this key that avoids the verdict's problem. */
  public String suggestion() {
    IndexLayout layout =
        switch (verdict()) {
          case TOO_FEW_KEYS, SKEWED -> salted();
          case TIME_HOTSPOT -> table.typeOf(key.get(0)).equals(Type.TIME) ? salted() : byTime();
          case ONE_ROW_PER_KEY -> hashed();
          case GOOD ->
              key.size() == 1 ? search(List.of(new PartitionKey(key.get(0), 0)), null) : hashed();
        };
    String name =
        Names.unused(
            "by_" + key.stream().map(table::nameOf).collect(joining("_")),
            taken -> table.findIndex(taken).isPresent());
    return DefinitionText.createIndex(
        table, new Index(0, name, Index.State.ACTIVE, Index.State.ACTIVE, layout));
  }

  /** A BIGINT counts as a time if the table's definition uses it as one. */
  private boolean isTime(Field field) {
    return List.of(Type.DATE, Type.TIME, Type.TIMESTAMP).contains(table.typeOf(field))
        || field.equals(table.options().ttlColumn())
        || timePartitioningOf(field).isPresent();
  }

  private Optional<TimePartitioning> timePartitioningOf(Field field) {
    return table.indexes().stream()
        .flatMap(index -> Stream.ofNullable(index.layout().time()))
        .filter(time -> time.field().equals(field))
        .findFirst();
  }

  /** Gives the key as many salt bits as its commonest value allows, and {@code _id} the rest. */
  private IndexLayout salted() {
    List<Field> columns = key.subList(0, Math.min(key.size(), MOST_SALTED_COLUMNS));
    long evenShares = Math.max(1, spread.rows() / Math.max(1, spread.topKeyRows()));
    int keyBits =
        Ints.constrainToRange(
            LongMath.log2(evenShares, RoundingMode.FLOOR), columns.size(), bits() - 2);
    List<PartitionKey> keys = new ArrayList<>();
    for (Field column : columns) {
      keys.add(new PartitionKey(column, (keyBits + keys.size()) / columns.size()));
    }
    keys.add(new PartitionKey(null, bits() - keyBits));
    return search(keys, null);
  }

  private IndexLayout byTime() {
    long day = Durations.DAY_MILLIS;
    TimeUnit unit =
        timePartitioningOf(key.get(0)).map(TimePartitioning::unit).orElse(TimeUnit.MILLISECONDS);
    return search(
        List.of(), new TimePartitioning(key.get(0), unit, 30 * day, 0, 7 * day, null, day));
  }

  private IndexLayout hashed() {
    List<KeyLayout.Part> parts =
        key.stream().map(field -> new KeyLayout.Part(field, false)).toList();
    return new IndexLayout.Sorted(
        new KeyLayout(new KeyLayout.Hash(Integer.SIZE, key), parts), List.of(), 1 << bits());
  }

  private IndexLayout search(List<PartitionKey> partitionBy, @Nullable TimePartitioning time) {
    return new IndexLayout.Search(
        key.stream().map(field -> new IndexLayout.SearchColumn(field, null)).toList(),
        partitionBy,
        1 << bits(),
        time);
  }

  private int bits() {
    return Ints.constrainToRange(
        new CountAdvice(spread.rows(), 0).saltBits(), LEAST_BITS, Placement.MAX_BITS);
  }
}
