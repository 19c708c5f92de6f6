package dev.halite.faults.load;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.halite.faults.history.History;
import dev.halite.faults.processes.NodeProcess;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * Counts and lists the rows that move between index partitions. No such row is ever added or
 * deleted, so a plain read has only one right answer, however it interleaves with the moves.
 */
record MovingRowChecks(NodeCalls calls, History history) {
  private static final Multiset<Object> IDS =
      LongStream.range(0, TallyTable.MOVING_ROWS)
          .mapToObj(row -> TallyTable.idOf(TallyTable.MOVERS, row))
          .collect(ImmutableMultiset.toImmutableMultiset());

  void check(NodeProcess node, Random random) {
    String index = TallyTable.MOVING_PATHS.get(random.nextInt(TallyTable.MOVING_PATHS.size()));
    String from =
        "FROM tallies FORCE INDEX (%s) WHERE tally = '%s'".formatted(index, TallyTable.MOVERS);
    String where = " on " + node.name() + " through " + index;
    if (random.nextBoolean()) {
      calls
          .once(node, client -> client.sql(NodeCalls.request("SELECT COUNT(*) " + from)))
          .ifPresent(count -> checkCount("A count" + where, count.rows()));
    } else {
      calls
          .once(node, client -> client.sql(NodeCalls.request("SELECT id " + from)))
          .ifPresent(ids -> checkListing("A listing" + where, ids.rows()));
    }
  }

  private void checkCount(String read, List<? extends List<?>> rows) {
    boolean exact = rows.equals(List.of(List.of((long) IDS.size())));
    history.addChecked(
        exact, "%s gave %s of %d moving rows.".formatted(read, rows.get(0).get(0), IDS.size()));
  }

  private void checkListing(String read, List<? extends List<?>> rows) {
    Multiset<Object> listed =
        rows.stream().map(row -> row.get(0)).collect(ImmutableMultiset.toImmutableMultiset());
    history.addChecked(
        listed.equals(IDS),
        "%s missed %d of %d moving rows, and had %d too many."
            .formatted(
                read,
                Multisets.difference(IDS, listed).size(),
                IDS.size(),
                Multisets.difference(listed, IDS).size()));
  }
}
