package dev.halite.topology.cluster;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Family;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Partitions;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.topology.barriers.Visibility;
import dev.halite.topology.questions.Answer;
import dev.halite.topology.questions.Question;
import dev.halite.topology.routing.Reply;
import dev.halite.topology.routing.Router;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads partitions wherever they are.
 *
 * @param awaitRows returns once a table's rows show all that is now in its sources' topics and its
 *     write path
 */
public record ClusterPartitions(
    Router router, Visibility visibility, BiConsumer<Table, Deadline> awaitRows, Clock clock)
    implements Partitions {
  @Override
  public Answers query(
      Table table,
      @Nullable Index index,
      Map<Integer, PartitionQuery> queries,
      boolean allowStale,
      Deadline deadline) {
    Map<Integer, PartitionResult> results = new TreeMap<>();
    Map<Integer, Reply> replies =
        router.ask(
            Router.Target.of(table, index, queries.keySet()),
            new Question.Query(table, queries),
            allowStale,
            deadline.nextStep());
    replies.forEach(
        (partition, reply) -> results.put(partition, ((Answer.Result) reply.answer()).result()));
    return new Answers(
        results,
        replies.values().stream()
            .map(Reply::recordsBehind)
            .filter(Objects::nonNull)
            .max(Long::compare)
            .orElse(null));
  }

  @Override
  public List<Sizes> sizes(Table table, @Nullable Index index, Deadline deadline) {
    boolean apart = index != null && index.isRepartitioned();
    return router
        .ask(
            Router.Target.all(table, apart ? index : null),
            new Question.Sizes(apart ? null : index, clock.millis()),
            false,
            deadline)
        .entrySet()
        .stream()
        .map(
            reply ->
                new Sizes(
                    reply.getKey(),
                    reply.getValue().node(),
                    ((Answer.Slices) reply.getValue().answer()).slices()))
        .toList();
  }

  @Override
  public Map<String, Long> qualifiers(Table table, Family family, Deadline deadline) {
    Map<String, Long> total = new HashMap<>();
    router
        .ask(
            Router.Target.all(table, null),
            new Question.Qualifiers(family.id()),
            Answer.Counts.class,
            deadline)
        .values()
        .forEach(
            answer ->
                answer
                    .counts()
                    .forEach((qualifier, rows) -> total.merge(qualifier, rows, Long::sum)));
    return total;
  }

  @Override
  public void awaitFresh(Table table, Deadline deadline) {
    awaitRows.accept(table, deadline);
    visibility.awaitIndexes(table, deadline);
  }
}
