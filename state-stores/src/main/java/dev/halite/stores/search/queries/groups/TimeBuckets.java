package dev.halite.stores.search.queries.groups;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Evaluator;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Conditions;
import dev.halite.stores.search.queries.views.SegmentScan;
import dev.halite.stores.search.segments.FieldReader;
import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.segments.SearchSchema;
import dev.halite.stores.search.segments.ValueEncoding;
import dev.halite.stores.search.segments.ValueSet;
import dev.halite.stores.search.sets.EntrySet;
import dev.halite.stores.search.sets.TermTable;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a time column's codes over which a function of it, such as DATE_TRUNC, has one value.
 * Entries are grouped by their runs, and the value of a group is the time of any of its entries.
 */
final class TimeBuckets {
  /** Finding a run costs about as much as evaluating the function for this many entries. */
  private static final int ENTRIES_FOR_A_RUN = 64;

  private static final int FREE_RUNS = 1024;
  private static final long RUN_BYTES = 96;

  /** For fewer entries, their codes are read rather than all runs of the block found. */
  private static final int FEW_ENTRIES = 256;

  private final Expression function;
  private final SearchSchema.Column column;
  private final Budget budget;
  private final NavigableMap<Long, Run> known = new TreeMap<>();
  private Run last = new Run(1, 0);
  private long entriesSeen;

  private record Run(long first, long last) {
    boolean holds(long code) {
      return code >= first && code <= last;
    }
  }

  /** {@code function} is one that {@link TimeBounds} can invert. */
  TimeBuckets(Expression function, SearchSchema.Column column, Budget budget) {
    this.function = function;
    this.column = column;
    this.budget = budget;
  }

  KeyReader in(SegmentScan scan) {
    return new Reader(scan.values(column));
  }

  private Run runOf(long code) {
    if (!last.holds(code)) {
      Map.Entry<Long, Run> before = known.floorEntry(code);
      if (before != null && before.getValue().holds(code)) {
        last = before.getValue();
      } else if (known.size() > FREE_RUNS + entriesSeen / ENTRIES_FOR_A_RUN) {
        last = new Run(code, code);
      } else {
        last = find(code);
        budget.keep(RUN_BYTES);
        known.put(last.first(), last);
      }
    }
    return last;
  }

  /** Where the function fails, the code is a run of its own, and fails only if a match has it. */
  private Run find(long code) {
    Expression.Literal time =
        new Expression.Literal(
            ((ValueEncoding.AsNumber) column.encoding()).decoder().apply(code), column.type());
    Condition same;
    try {
      Object value =
          Evaluator.constant(
              Expressions.substitute(
                  function, part -> part instanceof Expression.Reference ? time : null),
              Budget.unlimited());
      same =
          Conditions.of(
              new Expression.Call(
                  Operator.EQUAL,
                  List.of(function, new Expression.Literal(value, function.type())),
                  Type.BOOLEAN));
    } catch (HaliteException outOfRange) {
      return new Run(code, code);
    }
    ValueSet codes = ValueSet.of(Conditions.domainOf(same, column.field()), column.encoding());
    return IntStream.range(0, same instanceof Condition.Within ? codes.codeRanges() : 0)
        .mapToObj(range -> new Run(codes.lowCode(range), codes.highCode(range)))
        .filter(run -> run.holds(code))
        .findFirst()
        .orElse(new Run(code, code));
  }

  private final class Reader implements KeyReader {
    private final FieldReader field;

    Reader(FieldReader field) {
      this.field = field;
    }

    @Override
    public @Nullable Object value(int entry) {
      return field.value(entry);
    }

    @Override
    public int numberIn(TermTable table, int entry) {
      Object time = field.value(entry);
      return time == null
          ? TermTable.ABSENT
          : table.add(
              Longs.toByteArray(
                  runOf(((ValueEncoding.AsNumber) column.encoding()).encoder().applyAsLong(time))
                      .first()));
    }

    @Override
    public int idsOf(char[] entries, int count, char[] ids) {
      entriesSeen += count;
      char[] runs = count < FEW_ENTRIES ? null : field.runsOfIds(code -> runOf(code).last());
      if (runs == null) {
        return idsByCodes(entries, count, ids);
      }
      field.idsOf(entries, count, ids);
      for (int at = 0; at < count; at++) {
        ids[at] = runs[ids[at]];
      }
      return runs[runs.length - 1] + 1;
    }

    private int idsByCodes(char[] entries, int count, char[] ids) {
      EntrySet timed = field.notNull(EntrySet.ofSorted(entries, count));
      char[] having = timed.sorted();
      long[] codes = new long[timed.count()];
      field.codesOf(having, codes.length, codes);
      Long2IntOpenHashMap numbers = new Long2IntOpenHashMap();
      Run run = new Run(1, 0);
      for (int at = 0, next = 0, id = 0; at < count; at++) {
        boolean isTimed = next < codes.length && having[next] == entries[at];
        if (isTimed && !run.holds(codes[next++])) {
          run = runOf(codes[next - 1]);
          id = numbers.computeIfAbsent(run.first(), added -> numbers.size() + 1);
        }
        ids[at] = (char) (isTimed ? id : NULL_ID);
      }
      return numbers.size() + 1;
    }
  }
}
