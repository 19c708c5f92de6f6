package dev.halite.sql.definitions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.BlockingRecord;
import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.Source;
import dev.halite.config.values.Coercion;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.SourceAction;
import dev.halite.sql.tree.SourceAction.AtOffset;
import dev.halite.sql.tree.SourceAction.AtTime;
import dev.halite.sql.tree.SourceAction.Command;
import dev.halite.sql.tree.SourceAction.ResumePoint;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** The forms of ALTER SOURCE that pause, resume or move a source, or clear its rejects. */
final class SourceControl {
  private static final String PAUSED_BY_USER = "Paused by ALTER SOURCE.";

  /** A smaller number is probably not epoch milliseconds: it would be a time before 2001. */
  private static final long LEAST_TIME = 1_000_000_000_000L;

  private final CatalogEditor editor;
  private final Sources sources;
  private final AlterSource alter;
  private final Deadline deadline;
  private final Table table;
  private final Source source;

  SourceControl(CatalogEditor editor, Sources sources, AlterSource alter, Deadline deadline) {
    this.editor = editor;
    this.sources = sources;
    this.alter = alter;
    this.deadline = deadline;
    table = editor.find(alter.table());
    source = SourceStatements.source(table, alter.name().value());
  }

  void run() {
    SourceAction action = alter.action();
    if (action == Command.PAUSE) {
      pause();
    } else if (action == Command.REPLAY_REJECTS) {
      sources.replayRejects(table, source, deadline);
    } else if (action == Command.DISCARD_REJECTS) {
      sources.discardRejects(table, source, deadline);
    } else if (action == Command.RESUME_SKIP) {
      skip();
    } else if (action instanceof ResumePoint point) {
      editor.requireTopic(source.options().topic(), table);
      Map<Integer, Long> offsets =
          point instanceof AtOffset offset ? offsetsGiven(offset) : offsetsOf((AtTime) point);
      sources.release(table, source, Sources.Release.SKIP_REFUSED, deadline);
      Lineage next = sources.nextRun(source, deadline);
      edit((catalog, old) -> old.movedTo(catalog.newId(), offsets, next));
    } else {
      sources.release(table, source, Sources.Release.RETRY, deadline);
      edit((catalog, old) -> old.resumed());
    }
  }

  private void pause() {
    edit((catalog, old) -> old.pauseReason() == null ? old.paused(PAUSED_BY_USER) : old);
  }

  private void skip() {
    BlockingRecord blocker = source.blocker();
    if (blocker == null) {
      throw DefinitionChecks.at(
          alter,
          "Source %s is not paused at a record, so there is none to skip. %s",
          source.name(),
          source.pauseReason() == null ? "It is running." : "Its message: " + source.pauseReason());
    } else if (blocker.kind() == BlockingRecord.Kind.UNREAD) {
      edit((catalog, old) -> old.skipping(blocker).resumed());
    } else {
      sources.release(table, source, Sources.Release.SKIP_ONE, deadline);
      edit((catalog, old) -> old.resumed());
    }
  }

  private void edit(BiFunction<Catalog, Source, Source> change) {
    editor.edit(
        alter.table(),
        (catalog, latest) ->
            latest.withSource(
                change.apply(catalog, SourceStatements.source(latest, source.name()))));
  }

  private Map<Integer, Long> offsetsOf(AtTime point) {
    String topic = source.options().topic();

    Object value = Literals.valueOf(point.time());
    if (value instanceof String word && word.equalsIgnoreCase("earliest")) {
      return Map.of();
    } else if (value instanceof String word && word.equalsIgnoreCase("latest")) {
      return sources.offsetsAt(topic, null, deadline);
    } else if (value instanceof Long number && number < LEAST_TIME && !point.saysTimestamp()) {
      throw DefinitionChecks.at(
          point,
          "RESUME FROM %d is ambiguous. For an offset, write RESUME FROM OFFSET %d [PARTITION p];"
              + " for epoch milliseconds, RESUME FROM TIMESTAMP %d.",
          number,
          number,
          number);
    }
    return sources.offsetsAt(topic, Math.max(0, timeOf(point).toEpochMilli()), deadline);
  }

  /** Without PARTITION, the offset applies to all partitions. With it, the others do not move. */
  private Map<Integer, Long> offsetsGiven(AtOffset point) {
    String topic = source.options().topic();
    Map<Integer, Sources.OffsetRange> ranges = new TreeMap<>(sources.offsetRanges(topic, deadline));
    int partitions = ranges.size();
    if (point.partition() != null) {
      Integer named = Ints.tryParse(point.partition().text());
      ranges.keySet().removeIf(number -> !number.equals(named));
    }
    if (partitions == 0) {
      throw DefinitionChecks.at(
          point, "Topic %s does not exist, so it has no offsets. Create it first.", topic);
    } else if (ranges.isEmpty()) {
      throw DefinitionChecks.at(
          point, "Topic %s has the partitions 0 to %d. Name one of them.", topic, partitions - 1);
    }
    long offset = requireNonNullElse(Longs.tryParse(point.offset().text()), Long.MAX_VALUE);
    ranges.forEach(
        (partition, range) -> {
          if (offset < range.first() || offset > range.end()) {
            throw DefinitionChecks.at(
                point,
                "Partition %d of topic %s has the offsets from %d to %d, so %s is not among them."
                    + " Name one that is, and its PARTITION.",
                partition,
                topic,
                range.first(),
                range.end(),
                point.offset().text());
          }
        });
    Map<Integer, Long> offsets = new HashMap<>();
    if (ranges.size() < partitions) {
      pause();
      offsets.putAll(sources.stoppedAt(source, deadline));
    }
    ranges.keySet().forEach(partition -> offsets.put(partition, offset));
    return offsets;
  }

  private static Instant timeOf(AtTime point) {
    try {
      return (Instant)
          requireNonNull(Coercion.toType(Literals.valueOf(point.time()), Type.TIMESTAMP));
    } catch (HaliteException notATime) {
      throw point
          .time()
          .locate(
              ErrorCode.INVALID_DEFINITION.error(
                  "RESUME FROM takes 'earliest', 'latest', OFFSET and a number, or a time such as"
                      + " '2024-05-01T12:00:00Z', but not %s.",
                  point.time().text()));
    }
  }
}
