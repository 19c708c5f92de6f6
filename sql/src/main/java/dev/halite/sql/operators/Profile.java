package dev.halite.sql.operators;

import dev.halite.sql.relational.PlanNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * The tree of steps for EXPLAIN, with the rows and time of each. It adds nothing to a query that is
 * not explained.
 */
final class Profile {
  private static final String INDENT = "  ";

  private final boolean enabled;
  private final PlanText text;
  private final List<Entry> main = new ArrayList<>();
  private final Map<String, List<Entry>> subqueries = new LinkedHashMap<>();

  /** The inputs of the step that is being compiled. */
  private List<Entry> siblings = main;

  /**
   * A step that measures itself. Its time includes that of its inputs, and not that of the steps
   * above it.
   */
  private static final class Entry implements Step {
    private final PlanNode node;
    private final Step step;
    private final List<Entry> inputs;
    private long runs;
    private long rows;
    private long nanos;

    Entry(PlanNode node, Step step, List<Entry> inputs) {
      this.node = node;
      this.step = step;
      this.inputs = inputs;
    }

    @Override
    public boolean run(BooleanSupplier sink) {
      runs++;
      nanos -= System.nanoTime();
      try {
        return step.run(
            () -> {
              rows++;
              nanos += System.nanoTime();
              try {
                return sink.getAsBoolean();
              } finally {
                nanos -= System.nanoTime();
              }
            });
      } finally {
        nanos += System.nanoTime();
      }
    }

    String figures() {
      return runs == 0
          ? ""
          : String.format(
              Locale.ROOT,
              " (rows: %d; %.1f ms%s)",
              rows,
              nanos / 1e6,
              runs > 1 ? "; runs: " + runs : "");
    }
  }

  Profile(boolean enabled, PlanText text) {
    this.enabled = enabled;
    this.text = text;
  }

  /** Compiles a step. The steps that are compiled meanwhile are its inputs. */
  Step record(PlanNode node, Supplier<Step> compiler) {
    if (!enabled) {
      return compiler.get();
    }
    List<Entry> inputs = new ArrayList<>();
    Entry entry = new Entry(node, under(inputs, compiler), inputs);
    siblings.add(entry);
    return entry;
  }

  /** Compiles a subquery, whose steps are listed under a heading after the query's. */
  Step recordApart(String heading, Supplier<Step> compiler) {
    return under(subqueries.computeIfAbsent(heading, added -> new ArrayList<>()), compiler);
  }

  /** Compiles steps that run only if others fail. */
  Step unlisted(Supplier<Step> compiler) {
    return under(new ArrayList<>(), compiler);
  }

  List<String> lines(int depth) {
    List<String> lines = new ArrayList<>();
    addLines(main, depth, lines);
    subqueries.forEach(
        (heading, steps) -> {
          lines.add("Run " + heading);
          addLines(steps, 1, lines);
        });
    return lines;
  }

  private Step under(List<Entry> parent, Supplier<Step> compiler) {
    List<Entry> outer = siblings;
    siblings = parent;
    Step step = compiler.get();
    siblings = outer;
    return step;
  }

  private void addLines(List<Entry> entries, int depth, List<String> lines) {
    for (Entry entry : entries) {
      boolean onTable = entry.inputs.isEmpty() && !entry.node.inputs().isEmpty();
      lines.add(
          INDENT.repeat(depth)
              + (onTable ? text.ofTableQuery(entry.node) : text.of(entry.node))
              + entry.figures());
      entry.step.details().forEach(detail -> lines.add(INDENT.repeat(depth + 1) + "- " + detail));
      addLines(entry.inputs, depth + 1, lines);
    }
  }
}
