package dev.halite.documents.views;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.halite.config.limits.Deadline;
import dev.halite.documents.scripts.Scripts;
import dev.halite.documents.tables.DocumentScan;

/** Reduces the entries of one group. A group has at least one entry. */
interface Reducer {
  static Reducer of(String reduce, Scripts scripts, Deadline deadline) {
    return switch (reduce) {
      case "_count" -> new Count();
      case "_sum" -> new SumReducer();
      case "_stats" -> new StatsReducer();
      case "_approx_count_distinct" -> new DistinctKeys();
      default -> new ScriptReducer(scripts, reduce, deadline);
    };
  }

  void add(DocumentScan.ViewEntry entry);

  JsonNode result();

  /** {@code _count}. */
  final class Count implements Reducer {
    private long count;

    @Override
    public void add(DocumentScan.ViewEntry entry) {
      count++;
    }

    @Override
    public JsonNode result() {
      return new LongNode(count);
    }
  }

  /** {@code _approx_count_distinct}. Equal keys are adjacent, so the count is exact. */
  final class DistinctKeys implements Reducer {
    private String last = "";
    private long count;

    @Override
    public void add(DocumentScan.ViewEntry entry) {
      count += entry.key().equals(last) ? 0 : 1;
      last = entry.key();
    }

    @Override
    public JsonNode result() {
      return new LongNode(count);
    }
  }
}
