package dev.halite.topology.sources;

import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.topology.catalog.CatalogLog;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Pauses a source whose position is lost, so that it does not read its topic again over newer
 * writes. A new source has no position either, so the catalog notes which positions have existed. A
 * position that has moved back is detected by any node's {@link SeenPositions}.
 */
record LostPositions(CatalogLog catalog, PositionLog positions) {
  private static final Duration LIMIT = Duration.ofSeconds(30);

  /** Notes the positions that are new, and pauses the sources that have lost one. */
  void check() {
    Deadline deadline = Deadline.after(LIMIT);
    for (Table table : catalog.latest().tables()) {
      for (Source source : table.sources()) {
        note(source, deadline);
        if (source.pauseReason() == null && !lostBy(source, catalog.latest()).isEmpty()) {
          pauseLost(List.of(source), deadline);
        }
      }
    }
  }

  /** Returns once the catalog knows of each position that a source has logged. */
  void note(Source source, Deadline deadline) {
    if (noteOf(source, catalog.latest()).isPresent()) {
      catalog.change(latest -> noteOf(source, latest), deadline);
    }
  }

  /**
   * Catches up with the position log, and pauses those of some sources that have lost a position.
   *
   * @return their messages, by source id
   */
  @CanIgnoreReturnValue
  Map<Long, String> pauseLost(Collection<Source> sources, Deadline deadline) {
    Catalog before = catalog.latest();
    positions.catchUp(deadline);
    Map<Long, String> losses = new HashMap<>();
    sources.forEach(
        source -> lossOf(source, before).ifPresent(loss -> losses.put(source.id(), loss)));
    losses.forEach(
        (id, reason) ->
            catalog.change(
                latest -> latest.findOwner(id).flatMap(table -> pauseOf(table, id, reason)),
                deadline));
    return losses;
  }

  /** Catches up with the position log, and returns the error message if a position is lost. */
  Optional<String> lossOf(Source source, Deadline deadline) {
    // The log must be read after the catalog, or a position that is merely new would seem lost.
    Catalog before = catalog.latest();
    positions.catchUp(deadline);
    return lossOf(source, before);
  }

  private Optional<String> lossOf(Source source, Catalog before) {
    Set<Integer> lost = lostBy(source, before);
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Source %s has lost its position in partitions %s of %s, since the topic %s has lost records. RESUME it FROM a time just before it stopped, or FROM 'latest'. Rejects that were replayed or discarded in the last hour may be listed again."
                .formatted(source.name(), lost, source.options().topic(), positions.topic()));
  }

  private static Optional<CatalogChange> pauseOf(Table table, long sourceId, String reason) {
    return table.sources().stream()
        .filter(source -> source.id() == sourceId && source.pauseReason() == null)
        .findAny()
        .map(source -> new CatalogChange.PutTable(table.withSource(source.paused(reason))));
  }

  private Set<Integer> lostBy(Source source, Catalog known) {
    Set<Integer> lost = new TreeSet<>(positions.partitionsSetBack(source));
    lost.addAll(
        Sets.difference(known.logs().positionedIn(source), positions.byPartition(source).keySet()));
    return lost;
  }

  private Optional<CatalogChange> noteOf(Source source, Catalog known) {
    List<Integer> unnoted =
        List.copyOf(
            Sets.difference(
                positions.byPartition(source).keySet(), known.logs().positionedIn(source)));
    return unnoted.isEmpty() || known.isGone(source.id())
        ? Optional.empty()
        : Optional.of(new CatalogChange.NotePositions(source.id(), unnoted));
  }
}
