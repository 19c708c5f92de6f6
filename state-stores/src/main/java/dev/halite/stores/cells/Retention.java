package dev.halite.stores.cells;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.math.LongMath;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.TableOptions;
import dev.halite.config.columns.Family;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.serdes.rows.FamilySummary;
import dev.halite.serdes.rows.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The expiry rules of one table definition. A life is a TTL in milliseconds, and data has expired
 * from the very millisecond of its expiry.
 *
 * @param declared the rule of the declared columns
 * @param ttlColumn if set, a row expires {@code rowLife} after the time in it
 */
public record Retention(
    @JsonProperty("declared") Rule declared,
    @JsonProperty("families") List<Rule> families,
    @JsonProperty("ttlColumn") @Nullable Field ttlColumn,
    @JsonProperty("rowLife") long rowLife,
    @JsonProperty("tombstoneLife") long tombstoneLife) {
  /** The life, and the expiry, of data that never expires. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** The life of a family's cells, and the versions that each keeps. */
  public record Rule(
      @JsonProperty("family") int family,
      @JsonProperty("life") long life,
      @JsonProperty("versions") int versions) {}

  static Retention of(Table table) {
    TableOptions options = table.options();
    long life = Objects.requireNonNullElse(options.ttlMillis(), FOREVER);
    Field ttlColumn = life == FOREVER ? null : options.ttlColumn();
    long cellLife = ttlColumn == null ? life : FOREVER;
    List<Rule> families = new ArrayList<>();
    for (Family family : table.families()) {
      families.add(
          new Rule(
              family.id(),
              Objects.requireNonNullElse(family.ttlMillis(), cellLife),
              Objects.requireNonNullElse(family.versions(), options.versions())));
    }
    return new Retention(
        new Rule(CellAddress.DECLARED, cellLife, options.versions()),
        families,
        ttlColumn,
        ttlColumn == null ? FOREVER : life,
        options.tombstoneTtlMillis());
  }

  /** Whether {@code next} treats all existing data as these rules do. It may add families. */
  boolean continuesAs(Retention next) {
    return equals(
            new Retention(
                next.declared, families, next.ttlColumn, next.rowLife, next.tombstoneLife))
        && next.families.containsAll(families);
  }

  Rule ruleOf(int family) {
    if (family != CellAddress.DECLARED) {
      for (Rule rule : families) {
        if (rule.family() == family) {
          return rule;
        }
      }
    }
    return declared;
  }

  /** When a version of a cell expires. */
  public long expiryOf(int family, long timestamp) {
    return after(timestamp, ruleOf(family).life());
  }

  /** When a row with values expires as a whole: by its TTL_COLUMN, or with its last cell. */
  public long expiryOf(Row row, RowSchema schema) {
    long lastCell = Long.MIN_VALUE;
    for (FamilySummary family : row.head().families()) {
      if (family.hasValues()) {
        lastCell = Math.max(lastCell, expiryOf(family.id(), family.newest()));
      }
    }
    return Math.min(lastCell, expiryByColumn(row, schema));
  }

  long expiryByColumn(Row row, RowSchema schema) {
    return expiryByColumn(row, schema, family -> Long.MIN_VALUE);
  }

  /**
   * When a row expires by its TTL_COLUMN. The column counts as NULL if its own cell expires first.
   *
   * @param expiredEarlier for a family, the highest timestamp that earlier rules had expired
   */
  long expiryByColumn(Row row, RowSchema schema, IntToLongFunction expiredEarlier) {
    if (ttlColumn == null) {
      return FOREVER;
    }
    CellLocator locator = schema.find(ttlColumn);
    if (locator != null && locator.isInKey()) {
      return expiryAfter(row.keyValues().get(locator.keyPosition()));
    }
    CellAddress address = locator == null ? CellAddress.of(ttlColumn) : locator.address();
    Version time = row.newest(address);
    if (time == null || time.timestamp() <= expiredEarlier.applyAsLong(address.family())) {
      return FOREVER;
    }
    long expiry = expiryAfter(time.value());
    return expiry <= expiryOf(address.family(), time.timestamp()) ? expiry : FOREVER;
  }

  private long expiryAfter(Object time) {
    // A BIGINT may have been widened to another kind of number since it was the TTL_COLUMN.
    long millis =
        time instanceof Number number
            ? number.longValue()
            : TimePartitioning.epochMillis(time, TimeUnit.MILLISECONDS);
    return after(millis, rowLife);
  }

  /**
   * When the expiry sweep must next visit a row. Tombstones in a row that has values are left for
   * the row's next write to remove, so that a NULL costs no entry in the expiry queue.
   */
  long nextSweepOf(Row row, RowSchema schema) {
    long firstCell = FOREVER;
    long lastDelete = row.head().tombstone().madeAt();
    for (FamilySummary family : row.head().families()) {
      if (family.hasValues()) {
        firstCell = Math.min(firstCell, expiryOf(family.id(), family.oldest()));
      }
      lastDelete = Math.max(lastDelete, family.lastDelete());
    }
    if (row.hasValues()) {
      return Math.min(firstCell, expiryByColumn(row, schema));
    }
    return row.head().isEmpty() ? FOREVER : after(lastDelete, tombstoneLife);
  }

  private static long after(long time, long life) {
    return life == FOREVER ? FOREVER : LongMath.saturatedAdd(time, life);
  }

  /** The highest timestamp that has expired by {@code now} under a TTL of {@code life}. */
  static long cutoff(long now, long life) {
    return life == FOREVER ? Long.MIN_VALUE : LongMath.saturatedSubtract(now, life);
  }

  /** The family that holds the TTL_COLUMN; without one, that of the declared columns. */
  public int familyOfTtlColumn() {
    return ttlColumn == null ? CellAddress.DECLARED : CellAddress.of(ttlColumn).family();
  }
}
