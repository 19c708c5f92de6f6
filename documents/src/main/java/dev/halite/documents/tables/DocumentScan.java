package dev.halite.documents.tables;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.values.Binary;
import dev.halite.documents.model.Document;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PagedMerge;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads documents or entries in order: each partition page by page, merged.
 *
 * @param range of ids, or of {@link ViewPositions}
 * @param expected how many rows the caller is likely to take, which sizes the first page
 */
public record DocumentScan(DatabaseScope scope, Range range, boolean descending, long expected) {
  private static final int LARGEST_PAGE = 4096;
  private static final long PAGE_BYTES = 2 << 20;

  /**
   * An entry of a view.
   *
   * @param document if it was asked for
   */
  public record ViewEntry(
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

  /** The entries of a view. Each document is read from the same snapshot as its entry. */
  public Iterator<ViewEntry> entries(Index index, boolean withDocuments) {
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
            new ViewEntry(
                (Binary) requireNonNull(row.get(0)),
                text(row, 1),
                text(row, 2),
                text(row, 3),
                withDocuments ? new Document(text(row, 1), text(row, 4), text(row, 5)) : null));
  }

  /** Merges all partitions' rows. The range and the order apply to the first field. */
  private Iterator<List<@Nullable Object>> merged(
      Function<KeyScan, Access> access, @Nullable Long hash, List<Field> fields) {
    List<@Nullable Object> prefix = new ArrayList<>();
    if (scope.partition() != null) {
      prefix.add(scope.partition());
    }
    Function<Range, Access> scan =
        rest ->
            access.apply(
                new KeyScan(
                    List.of(new KeyScan.KeyRange(hash, prefix, rest)), descending, true, null));
    PagedMerge merge =
        new PagedMerge(
            List.of(new SortKey(scope.reference(fields.get(0)), descending)),
            scope.partitionsOf(null),
            null,
            feeds -> fill(feeds, scan, fields));
    merge.prefetch();
    return merge;
  }

  private void fill(List<PagedMerge.Feed> feeds, Function<Range, Access> scan, List<Field> fields) {
    List<PagedMerge.Feed> empty = feeds.stream().filter(PagedMerge.Feed::needsPage).toList();
    Map<Integer, PartitionQuery> queries = new HashMap<>();
    for (PagedMerge.Feed feed : empty) {
      queries.put(
          feed.partition(),
          scope.query(scan.apply(rangeAfter(feed.after())), Condition.ALL, nextPage(feed, fields)));
    }
    Map<Integer, PartitionResult> results = scope.ask(null, queries);
    for (PagedMerge.Feed feed : empty) {
      feed.add(nextPage(feed, fields), requireNonNull(results.get(feed.partition())).rows());
    }
  }

  private Output.Rows nextPage(PagedMerge.Feed feed, List<Field> fields) {
    long limit = feed.lastLimit() == 0 ? Math.max(1, expected) : 4L * feed.lastLimit();
    return scope.rows(fields, (int) Math.min(limit, LARGEST_PAGE), PAGE_BYTES);
  }

  private Range rangeAfter(@Nullable List<@Nullable Object> keys) {
    if (keys == null) {
      return range;
    }
    Object last = requireNonNull(keys.get(0));
    return range.intersect(descending ? Range.below(last, false) : Range.above(last, false));
  }

  private static String text(List<@Nullable Object> row, int position) {
    return requireNonNull(row.get(position)).toString();
  }
}
