package dev.halite.documents.tables;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Values;
import dev.halite.documents.model.Document;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.SizeEstimator;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads documents or entries in order: each partition page by page, merged.
 *
 * @param range of ids, or of {@link ViewPositions}
 * @param expected how many the caller is likely to take, which sizes the first page
 */
public record DocumentScan(DatabaseScope scope, Range range, boolean descending, long expected) {
  private static final int LARGEST_PAGE = 4096;
  private static final long PAGE_BYTES = 2 << 20;

  /**
   * An entry of a view.
   *
   * @param document if it was asked for
   */
  public record Emitted(
      Binary position, String id, String key, String value, @Nullable Document document) {}

  /** The documents that exist, by id, without design documents. */
  public Iterator<Document> documents(boolean withBodies) {
    Database database = scope.database();
    String partition = scope.partition();
    Function<KeyScan, Access> access =
        partition == null && database.isPartitioned()
            ? keys -> new Access.SortedScan(database.index(Database.BY_ID).id(), keys)
            : Access.TableScan::new;
    Long hash =
        partition == null
            ? null
            : Long.valueOf(requireNonNull(database.table().key().hash()).of(List.of(partition)));
    List<Field> fields =
        List.of(Database.ID.field(), Database.REVISION.field(), Database.BODY.field());
    return Iterators.transform(
        merged(access, hash, withBodies ? fields : fields.subList(0, 2)),
        row -> new Document(text(row, 0), text(row, 1), withBodies ? text(row, 2) : "{}"));
  }

  /** A document comes from the same snapshot as its entry. */
  public Iterator<Emitted> entries(Index index, boolean withDocuments) {
    List<Field> fields =
        List.of(
            EntryLayouts.POSITION,
            Database.ID.field(),
            EntryLayouts.KEY,
            EntryLayouts.VALUE,
            Database.REVISION.field(),
            Database.BODY.field());
    return Iterators.transform(
        merged(
            keys -> new Access.SortedScan(index.id(), keys),
            null,
            withDocuments ? fields : fields.subList(0, 4)),
        row ->
            new Emitted(
                (Binary) requireNonNull(row.get(0)),
                text(row, 1),
                text(row, 2),
                text(row, 3),
                withDocuments ? new Document(text(row, 1), text(row, 4), text(row, 5)) : null));
  }

  /** The first field is the one that the range and the order are of. */
  private Iterator<List<@Nullable Object>> merged(
      Function<KeyScan, Access> access, @Nullable Long hash, List<Field> fields) {
    List<@Nullable Object> prefix = new ArrayList<>();
    if (scope.partition() != null) {
      prefix.add(scope.partition());
    }
    BiFunction<Range, Integer, PartitionQuery> queries =
        (rest, limit) ->
            scope.query(
                access.apply(
                    new KeyScan(
                        List.of(new KeyScan.KeyRange(hash, prefix, rest)), descending, true, null)),
                Condition.ALL,
                scope.rows(fields, limit, PAGE_BYTES));
    int limit = (int) Math.max(1, Math.min(expected, LARGEST_PAGE));
    List<Pages> partitions = new ArrayList<>();
    scope
        .askAll(null, queries.apply(range, limit))
        .forEach(
            (partition, first) ->
                partitions.add(new Pages(partition, queries, first.rows(), limit)));
    Comparator<List<@Nullable Object>> order =
        (left, right) -> Values.compare(left.get(0), right.get(0));
    return partitions.size() == 1
        ? partitions.get(0)
        : Iterators.mergeSorted(partitions, descending ? order.reversed() : order);
  }

  private static String text(List<@Nullable Object> row, int position) {
    return requireNonNull(row.get(position)).toString();
  }

  private final class Pages extends AbstractIterator<List<@Nullable Object>> {
    private final int partition;
    private final BiFunction<Range, Integer, PartitionQuery> queries;
    private List<List<@Nullable Object>> page;
    private int limit;
    private int taken;

    Pages(
        int partition,
        BiFunction<Range, Integer, PartitionQuery> queries,
        List<List<@Nullable Object>> first,
        int limit) {
      this.partition = partition;
      this.queries = queries;
      this.page = first;
      this.limit = limit;
    }

    @Override
    protected @Nullable List<@Nullable Object> computeNext() {
      if (taken == page.size() && wasFull()) {
        Object last = requireNonNull(page.get(page.size() - 1).get(0));
        Range rest =
            range.intersect(descending ? Range.below(last, false) : Range.above(last, false));
        limit = Math.min(LARGEST_PAGE, 4 * limit);
        page =
            requireNonNull(
                    scope.ask(null, Map.of(partition, queries.apply(rest, limit))).get(partition))
                .rows();
        taken = 0;
      }
      return taken < page.size() ? page.get(taken++) : endOfData();
    }

    private boolean wasFull() {
      return page.size() == limit
          || page.stream().mapToLong(SizeEstimator::ofRow).sum() >= PAGE_BYTES;
    }
  }
}
