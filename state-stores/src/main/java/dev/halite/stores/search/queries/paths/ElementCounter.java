package dev.halite.stores.search.queries.paths;

import static java.util.Objects.requireNonNull;

import dev.halite.config.values.JsonText;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.predicates.PathValue;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.PathTerms.Kind;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.segments.ValueSet.TermRange;
import dev.halite.stores.search.sets.EntrySet;
import java.util.List;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Counts the scalars at a JSON path, and those in the arrays there, by their postings alone. */
public record ElementCounter(SearchSchema.Column column, List<String> steps) {
  /** Fewer entries are read faster than all postings of a path. */
  private static final int FEW_ENTRIES = 128;

  /** Null unless the expression gives the JSON at an indexed path. */
  public static @Nullable ElementCounter of(SearchSchema schema, Expression expression) {
    PathValue path = PathValue.of(expression);
    SearchSchema.Column column =
        path == null || path.asText() ? null : schema.column(path.column().field());
    return path == null || column == null || column.paths() == SearchSchema.NO_FIELD
        ? null
        : new ElementCounter(column, path.steps());
  }

  /**
   * Gives the sink each value with its count of entries, and returns the entries that were not
   * counted, whose values must be read.
   */
  public EntrySet count(SegmentScan scan, EntrySet entries, ObjLongConsumer<JsonText> sink) {
    if (entries.count() < FEW_ENTRIES) {
      return entries;
    }
    byte[] path = PathTerms.pathOf(steps);
    byte[] element = PathTerms.start(path, Kind.ELEMENT);
    EntrySet unread = PathProbe.unindexed(scan, column.paths(), steps);
    for (byte[] term :
        List.of(
            PathTerms.start(path, Kind.LONG),
            PathTerms.start(path, Kind.OBJECT),
            PathTerms.start(element, Kind.LONG),
            PathTerms.start(element, Kind.ARRAY),
            PathTerms.start(element, Kind.OBJECT))) {
      unread = unread.or(scan.stored().postings(column.paths(), term).entries());
    }
    EntrySet counted = scan.unexpired(column, entries.andNot(unread)).inBits();
    List<TermRange> scalars =
        List.of(
            PathProbe.kinds(path, Kind.NUMBER, Kind.LONG),
            PathProbe.kinds(element, Kind.NUMBER, Kind.LONG));
    for (TermCursor terms = scan.stored().words(column.paths(), ValueSet.ofTerms(scalars));
        terms.next(); ) {
      int count = terms.postings().countIn(counted);
      if (count > 0) {
        sink.accept(requireNonNull(PathTerms.valueOf(terms.term(), path.length)), count);
      }
    }
    return entries.and(unread);
  }
}
