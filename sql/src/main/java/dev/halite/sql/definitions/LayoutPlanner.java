package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.LayoutChange.Retyping;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Widening;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.limits.Budget;
import dev.halite.config.limits.Deadline;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Definitions;
import dev.halite.plan.expressions.Expression;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.binding.TableResolver;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.tree.Alteration;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an ALTER TABLE must copy the table, and defines the shadow that it is copied to.
 */
record LayoutPlanner(
    Definitions definitions, Catalog catalog, Table table, Clock clock, Deadline deadline) {
  /** Empty for an alteration that is made in place, or that changes nothing. */
  Optional<Table> shadowFor(Alteration alteration) {
    if (table.options().documents() != null) {
      return Optional.empty();
    } else if (alteration instanceof Alteration.SetPartitions set) {
      int partitions = DefinitionChecks.partitions(set.count());
      return partitions == table.partitions()
          ? Optional.empty()
          : Optional.of(shadow(set, partitions, table.key(), null));
    } else if (alteration instanceof Alteration.SetPrimaryKey set) {
      KeyLayout key = KeyLayouts.read(table, set.parts());
      return key.equals(table.key())
          ? Optional.empty()
          : Optional.of(shadow(set, table.partitions(), key, null));
    } else if (alteration instanceof Alteration.RetypeColumn retype) {
      return retypingOf(retype)
          .map(retyping -> shadow(retype, table.partitions(), table.key(), retyping));
    }
    return alteration instanceof Alteration.SetOptions set ? moved(set) : Optional.empty();
  }

  private Optional<Retyping> retypingOf(Alteration.RetypeColumn retype) {
    Column column = TableFields.column(table, retype.name().value());
    Type type = TypeNames.of(retype.type(), ErrorCode.INVALID_DEFINITION);
    if (retype.using() != null) {
      Expression using =
          new Binder(
                  List.of(),
                  clock.millis(),
                  table.database(),
                  TableResolver.NONE,
                  Budget.of(deadline))
              .conversion(retype.using(), table);
      return Optional.of(new Retyping(column.field(), type, definitions.encode(using)));
    }
    return type.equals(column.type()) || widensInPlace(column, type)
        ? Optional.empty()
        : Optional.of(new Retyping(column.field(), type, null));
  }

  /** Stored cells are widened as they are read, but keys, entries and deleted versions are not. */
  private boolean widensInPlace(Column column, Type type) {
    boolean keepsOrder =
        type.kind() == column.type().kind() || (type.isNumeric() && column.type().isNumeric());
    return Widening.isLossless(column.type(), type)
        && (keepsOrder || !table.options().goesBy(column.field()))
        && table.key().positionOf(column.field()) < 0
        && table.withoutReplacedIndexes().storedIndexes().stream()
            .noneMatch(index -> index.layout().fields().contains(column.field()));
  }

  private Optional<Table> moved(Alteration.SetOptions set) {
    Options options = new Options(set.options(), TableOptionsReader.NAMES);
    if (PoolChoice.isOwnIn(options).filter(own -> own == table.isPooled()).isEmpty()) {
      return Optional.empty();
    } else if (!table.isPooled() && table.partitions() > definitions.poolPartitions()) {
      throw options.refusal(
          PoolChoice.OPTION,
          "Table %s has %d partitions, and a shared pool takes tables of up to %d. First SET"
              + " PARTITIONS, or raise pool.partitions.",
          table.name(),
          table.partitions(),
          definitions.poolPartitions());
    } else if (set.options().options().size() > 1) {
      throw options.refusal(
          PoolChoice.OPTION,
          "A new PLACEMENT copies table %s. Set the other options in a statement of their own.",
          table.name());
    }
    return Optional.of(
        TableOptionsReader.apply(shadow(set, table.partitions(), table.key(), null), options));
  }

  private Table shadow(
      Alteration alteration, int partitions, KeyLayout key, @Nullable Retyping retyping) {
    boolean republishes =
        table.options().changeTopic() != null
            && (retyping != null || !key.fields().equals(table.key().fields()));
    LayoutChange change =
        new LayoutChange(
            alteration.text(),
            table.id(),
            catalog.newId(),
            key,
            retyping,
            republishes,
            LayoutChange.Phase.COPYING,
            0,
            null);
    LayoutChecks.requireIdle(table, catalog);
    Table shadow = table.shadowFor(change, partitions);
    LayoutChecks.check(table, shadow, change);
    Set<Long> taken = new HashSet<>(Set.of(shadow.id()));
    return shadow.withIndexes(
        table.indexes().stream().map(index -> emptyCopy(index, partitions, taken)).toList());
  }

  /** The shadow starts empty, so its indexes are filled from the start. */
  private Index emptyCopy(Index index, int tablePartitions, Set<Long> takenIds) {
    long id = catalog.newId();
    while (!takenIds.add(id)) {
      id = catalog.newId();
    }
    IndexLayout layout =
        index.layout() instanceof IndexLayout.Sorted sorted && !index.isRepartitioned()
            ? new IndexLayout.Sorted(sorted.key(), sorted.included(), tablePartitions)
            : index.layout();
    return new Index(id, index.name(), index.state(), index.goal(), layout)
        .withOwnPool(index.ownPool());
  }
}
