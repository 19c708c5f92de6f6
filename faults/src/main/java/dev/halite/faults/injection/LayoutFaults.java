package dev.halite.faults.injection;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.faults.load.SideTable;
import dev.halite.faults.processes.NodeProcess;
import dev.halite.faults.processes.Timeouts;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Kills in each phase of an online change of layout, which must then finish by itself. */
final class LayoutFaults {
  /** Enough for a copy of several steps. */
  private static final int NOTES = 3000;

  private LayoutFaults() {}

  /** Only one node runs the phases, so sometimes both are killed, to be sure of hitting it. */
  static String killIn(LayoutChange.Phase phase, FaultContext context) throws IOException {
    Random random = context.random();
    SideTable shifting = context.sides().shifting();
    boolean ofMain = phase != LayoutChange.Phase.FINISHING && random.nextBoolean();
    context.checks().awaitIndexes();
    if (!ofMain) {
      shifting.rewriteNotes(context.victim(), random, NOTES);
    }
    Table before = context.topics().table(ofMain ? "tallies" : shifting.name());
    List<String> choices =
        ofMain ? changesOfMain(before, random) : changesOfShifting(before, phase, random);
    String alter =
        "ALTER TABLE " + before.name() + " " + choices.get(random.nextInt(choices.size()));

    startAndAwait(phase, context, before, alter + " ASYNC");
    if (phase == LayoutChange.Phase.COPYING) {
      Timeouts.sleepUpTo(random, 500);
    }
    List<NodeProcess> killed =
        random.nextInt(3) == 0 ? context.cluster().running() : List.of(context.victim());
    killed.forEach(NodeProcess::kill);
    LayoutChange.Phase hit = requireNonNull(context.topics().table(before.name()).change()).phase();
    boolean withoutVictim = killed.size() == 1 && random.nextBoolean();
    if (withoutVictim) {
      awaitDone(context, before);
    }
    context.cluster().startTogether(killed);
    awaitDone(context, before);

    context.load().hold();
    context.checks().run();
    context.load().release();
    return "killed%s in %s of %s, which ended %s the restart"
        .formatted(
            killed.size() > 1 ? " with every other node" : "",
            hit,
            alter,
            withoutVictim ? "before" : "after");
  }

  /** Each keeps the load's statements valid, and the table in its pool. */
  private static List<String> changesOfMain(Table table, Random random) {
    return List.of(
        otherPartitions(table, random),
        "SET PRIMARY KEY " + (table.key().hash() == null ? "(hash32(id), id)" : "(id)"),
        "ALTER COLUMN place TYPE BIGINT USING place + 1");
  }

  /** Only a change of keys or values has much to do after the switch: it publishes every row. */
  private static List<String> changesOfShifting(
      Table table, LayoutChange.Phase phase, Random random) {
    String key = "SET PRIMARY KEY " + (table.key().fields().size() == 1 ? "(tally, id)" : "(id)");
    String type = "ALTER COLUMN note TYPE VARCHAR USING UPPER(note)";
    String placement = "SET (PLACEMENT = '" + (table.isPooled() ? "own" : "shared") + "')";
    return phase == LayoutChange.Phase.FINISHING
        ? List.of(key, type)
        : List.of(key, type, placement, otherPartitions(table, random));
  }

  private static String otherPartitions(Table table, Random random) {
    int partitions = random.nextInt(2, 5);
    return "SET PARTITIONS " + (partitions == table.partitions() ? 5 : partitions);
  }

  /** Follows the catalog's topic, since polling a node would miss the short phases. */
  private static void startAndAwait(
      LayoutChange.Phase phase, FaultContext context, Table before, String statement) {
    Predicate<Table> hasBegun =
        table -> table.change() != null && table.change().originId() == before.id();
    Timeouts.await(
        statement,
        () -> {
          CompletableFuture<Boolean> sent = context.calls().begin(context.survivor(), statement);
          context.topics().await(before.name(), table -> hasBegun.test(table) || sent.isDone());
          if (sent.isCompletedExceptionally()) {
            sent.join();
          }
          return hasBegun.test(context.topics().table(before.name()));
        });
    context
        .topics()
        .await(
            before.name(), table -> requireNonNull(table.change()).phase().compareTo(phase) >= 0);
  }

  private static void awaitDone(FaultContext context, Table before) {
    for (NodeProcess node : context.cluster().running()) {
      Timeouts.await(
          node.name() + " to show the change of " + before.name() + " as DONE",
          () -> {
            List<@Nullable Object> change =
                context
                    .calls()
                    .untilAnswered(node, "SHOW ALTERATIONS FROM " + before.name())
                    .rows()
                    .get(0);
            checkState(
                !change.contains("FAILED") && !change.contains("CANCELLED"),
                "A change was given up: %s",
                change);
            return change.contains("DONE")
                && context.topics().table(before.name()).id() != before.id();
          });
    }
  }
}
