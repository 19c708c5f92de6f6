package dev.halite.faults.load;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.connectors.client.Result;
import dev.halite.connectors.client.SqlRequest;
import dev.halite.faults.history.History;
import dev.halite.faults.history.HistoryEvent;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Every kind of read, each recorded in the history. A read returns whether it was answered. */
public record ReadOperations(NodeCalls calls, History history, Duration limit) {
  /** The same reads, with another time limit. */
  public ReadOperations within(Duration otherLimit) {
    return new ReadOperations(calls, history, otherLimit);
  }

  /** Reads the tallies by a random access path, as a fresh, current or stale read. */
  void any(NodeProcess node, Random random) {
    String path = TallyTable.STEADY_PATHS.get(random.nextInt(TallyTable.STEADY_PATHS.size()));
    switch (random.nextInt(8)) {
      case 0 -> columns(node);
      case 1 -> rows(node, path, HistoryEvent.Claim.FRESH);
      case 2, 3 -> rows(node, path, HistoryEvent.Claim.STALE);
      default -> rows(node, path, HistoryEvent.Claim.CURRENT);
    }
  }

  /** Returns one read of each kind that needs no barrier, and so could be stale after a pause. */
  public List<Runnable> readsWithoutBarrier(NodeProcess node) {
    List<Runnable> reads = new ArrayList<>(List.of(() -> columns(node)));
    for (String path : TallyTable.STEADY_PATHS) {
      reads.add(() -> rows(node, path, HistoryEvent.Claim.CURRENT));
      reads.add(() -> rows(node, path, HistoryEvent.Claim.STALE));
    }
    return reads;
  }

  /** Returns once a node has answered through the table and through each steady index. */
  public void awaitAnswers(NodeProcess node) {
    for (String path : TallyTable.STEADY_PATHS) {
      Timeouts.await(
          "an answer from " + node.name() + " through " + path,
          () -> rows(node, path, HistoryEvent.Claim.CURRENT));
    }
  }

  /** Returns once a node has answered a fresh read through a path. */
  public void awaitFreshAnswer(NodeProcess node, String path) {
    Timeouts.await(
        "a fresh answer from " + node.name() + " through " + path,
        () -> rows(node, path, HistoryEvent.Claim.FRESH));
  }

  /** Returns once a node has read every row of ballast by its key, and so without a scan. */
  public void awaitLookups(NodeProcess node) {
    String sql =
        LongStream.range(0, TallyTable.BALLAST_ROWS)
            .mapToObj(row -> String.valueOf(TallyTable.idOf(TallyTable.BALLAST, row)))
            .collect(Collectors.joining(", ", "SELECT SUM(n) FROM tallies WHERE id IN (", ")"));
    Timeouts.await(
        "lookups on " + node.name(),
        () ->
            read(
                node,
                "lookups",
                sql,
                HistoryEvent.Claim.CURRENT,
                result ->
                    Map.of(
                        TallyTable.BALLAST,
                        result.rows().get(0).get(0) instanceof Long sum ? sum : 0L)));
  }

  /**
   * Reads all tallies by an access path. {@code wanted} is the weakest claim allowed of the reply.
   */
  @CanIgnoreReturnValue
  public boolean rows(NodeProcess node, String path, HistoryEvent.Claim wanted) {
    return read(
        node,
        path,
        "SELECT tally, SUM(n) FROM tallies FORCE INDEX (" + path + ") GROUP BY tally",
        wanted,
        result -> {
          Map<String, Long> tallies = new TreeMap<>();
          TallyTable.IN_ROWS.forEach(tally -> tallies.put(tally, 0L));
          for (List<@Nullable Object> row : result.rows()) {
            tallies.put(String.valueOf(row.get(0)), row.get(1) instanceof Long sum ? sum : 0L);
          }
          if (claimOf(result, wanted) == HistoryEvent.Claim.STALE) {
            // Stale partitions of different ages can both hold a row that has moved.
            tallies.remove(TallyTable.MOVERS);
          }
          return tallies;
        });
  }

  @CanIgnoreReturnValue
  boolean columns(NodeProcess node) {
    return read(
        node,
        "the catalog",
        "SELECT * FROM tallies WHERE id = 0",
        HistoryEvent.Claim.CURRENT,
        result ->
            Map.of(TallyTable.COLUMNS, (long) result.columns().size() - TallyTable.FIRST_COLUMNS));
  }

  /** Reads a source's count of accepted events, which an earlier fresh read must have updated. */
  boolean accepted(NodeProcess node, String table, String path, String tally) {
    return read(
        node,
        path,
        "SHOW SOURCES FROM " + table,
        HistoryEvent.Claim.FRESH,
        result -> Map.of(tally, (Long) requireNonNull(result.rows().get(0).get(5))));
  }

  boolean read(
      NodeProcess node,
      String path,
      String sql,
      HistoryEvent.Claim wanted,
      Function<Result, Map<String, Long>> tallies) {
    SqlRequest request =
        switch (wanted) {
          case FRESH -> SqlRequest.of(sql).fresh();
          case CURRENT -> SqlRequest.of(sql);
          case STALE -> SqlRequest.of(sql).allowStale();
        };
    long read = history.ask(node.name(), path);
    Optional<Result> reply = calls.once(node, client -> client.sql(request.timeout(limit)));
    reply.ifPresentOrElse(
        result -> history.answer(read, claimOf(result, wanted), tallies.apply(result)),
        () -> history.add(new HistoryEvent.Unanswered(read)));
    return reply.isPresent();
  }

  /** A reply without a warning claims to be current, even where a stale one was allowed. */
  private static HistoryEvent.Claim claimOf(Result result, HistoryEvent.Claim wanted) {
    boolean warned = result.warnings().stream().anyMatch(warning -> warning.code().equals("STALE"));
    return wanted == HistoryEvent.Claim.STALE && !warned ? HistoryEvent.Claim.CURRENT : wanted;
  }
}
