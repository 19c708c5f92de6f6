package dev.halite.benchmarks.scenarios;

import static com.google.common.base.Preconditions.checkState;

import dev.halite.benchmarks.orders.Order;
import dev.halite.benchmarks.rig.Answers;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** The node's live heap near the end of a paged scan of every row, against just before it. */
final class ScanMemory implements Scenario {
  @Override
  public List<Finding> run(Workbench bench) throws IOException {
    List<Order> rows = bench.loaded().orders().rows();
    int pageSize = rows.size() / 50;
    SqlRequest scan =
        SqlRequest.of("SELECT * FROM orders FORCE INDEX (PRIMARY)").pageSize(pageSize);
    long before = bench.rig().liveBytes();
    long late = 0;
    long mostRead = 0;
    BitSet seen = new BitSet();
    SqlRequest next = scan;
    for (int number = 1; next != null; number++) {
      Result page = bench.client().page(next);
      Answers.numbers(page, "id").forEach(id -> seen.flip(Math.toIntExact(id)));
      mostRead = Math.max(mostRead, page.stats().required("rowsRead").longValue());
      if (number == 45) {
        late = bench.rig().liveBytes();
      }
      next = page.cursor() == null ? null : scan.cursor(page.cursor());
    }
    Answers.expect("rows that came once", seen.cardinality(), rows.size());
    checkState(late > 0, "The scan ignored its page size.");
    return List.of(
        new Finding(
            "Live heap late in a full scan / before it",
            Finding.atMost(1.1),
            (double) late / before,
            String.format(
                Locale.ROOT,
                "%d against %d MB; a page of %,d read at most %,d rows",
                late >> 20,
                before >> 20,
                pageSize,
                mostRead)));
  }
}
