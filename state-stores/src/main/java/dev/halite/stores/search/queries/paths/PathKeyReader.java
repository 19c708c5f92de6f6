package dev.halite.stores.search.queries.paths;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.halite.config.limits.Budget;
import dev.halite.config.values.JsonText;
import dev.halite.config.values.ValueJson;
import dev.halite.config.values.ValueText;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.ValueReader;
import dev.halite.plan.predicates.PathValue;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.segments.PathTerms;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.TermCursor;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values at a JSON path in one segment. Entries get their ids from the path's postings, so only
 * those whose value is in no term are parsed. Values can be read for the entries of the last call
 * of {@link #idsOf}.
 */
public final class PathKeyReader implements KeyReader {
  private final SegmentScan scan;
  private final SearchSchema.Column column;
  private final PathValue path;
  private final ValueReader fromJson;
  private final char[] idOfEntry;

  /** The value of each id, or null if it is NULL or must be parsed. */
  private final List<@Nullable JsonText> known = new ArrayList<>();

  private int current;

  /** {@code expression} is the one that {@code path} was read from. */
  public PathKeyReader(
      SegmentScan scan, SearchSchema.Column column, PathValue path, Expression expression) {
    this.scan = scan;
    this.column = column;
    this.path = path;
    // A part of a stored value takes no more memory or time than reading that value does.
    this.fromJson =
        Evaluator.compile(
            expression, input -> () -> scan.values(column).value(current), Budget.unlimited());
    this.idOfEntry = new char[scan.view().size()];
  }

  @Override
  public int idsOf(char[] entries, int count, char[] ids) {
    EntrySet wanted = scan.unexpired(column, EntrySet.ofSorted(entries, count));
    EntrySet parsed =
        count <= PathProbe.FEW_TO_PARSE
            ? wanted
            : wanted.and(PathProbe.unindexed(scan, column.paths(), path.steps()));
    EntrySet indexed = wanted.andNot(parsed).inBits();
    byte[] start = PathTerms.pathOf(path.steps());
    known.clear();
    known.add(null);
    parsed.forEach(this::giveOwnId);
    TermCursor terms =
        indexed.isEmpty()
            ? TermCursor.EMPTY
            : scan.stored()
                .words(column.paths(), ValueSet.ofTerms(List.of(PathProbe.values(start))));
    while (terms.next()) {
      EntrySet having = terms.postings().among(indexed);
      JsonText value = having.isEmpty() ? null : PathTerms.valueOf(terms.term(), start.length);
      if (value == null) {
        having.forEach(this::giveOwnId);
      } else {
        char[] sorted = having.sorted();
        for (int at = 0; at < having.count(); at++) {
          idOfEntry[sorted[at]] = (char) known.size();
        }
        known.add(value);
      }
    }
    for (int at = 0; at < count; at++) {
      ids[at] = idOfEntry[entries[at]];
    }
    return known.size();
  }

  @Override
  public @Nullable Object value(int entry) {
    JsonText value = known.get(idOfEntry[entry]);
    if (value != null) {
      return path.asText() && value.text().startsWith("\"")
          ? ValueJson.unwrap(value)
          : path.asText() ? value.text() : value;
    }
    current = entry;
    return idOfEntry[entry] == NULL_ID ? null : fromJson.read();
  }

  @Override
  public int numberIn(TermTable table, int entry) {
    Object value = value(entry);
    return value == null ? TermTable.ABSENT : table.add(ValueText.of(value).getBytes(UTF_8));
  }

  private void giveOwnId(int entry) {
    idOfEntry[entry] = (char) known.size();
    known.add(null);
  }
}
