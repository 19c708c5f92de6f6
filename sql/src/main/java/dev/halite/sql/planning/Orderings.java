package dev.halite.sql.planning;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Reference;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.predicates.Conditions;
import dev.halite.plan.predicates.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the order that a query asks for with the order in which one path stores its rows. */
final class Orderings {
  private final PathRequirements requirements;
  private final Map<Field, @Nullable Object> constants = new HashMap<>();

  /** The keys that break ties: the primary key and, for cells, family, qualifier and timestamp. */
  private final List<SortKey> identity = new ArrayList<>();

  /** The path's order, as far as it can be relied on. */
  private final List<SortKey> stored;

  private final boolean storedIsTotal;

  Orderings(PathRequirements requirements, @Nullable Index index) {
    this.requirements = requirements;
    KeyLayout primaryKey = requirements.table().key();
    addParts(primaryKey, identity);
    if (requirements.select().cells()) {
      identity.add(cellPart(Field.CellPart.FAMILY, false));
      identity.add(cellPart(Field.CellPart.QUALIFIER, false));
      identity.add(cellPart(Field.CellPart.TIMESTAMP, true));
    }
    List<SortKey> layout = new ArrayList<>();
    if (index != null && index.layout() instanceof IndexLayout.Sorted sorted) {
      addHash(sorted.key(), layout);
      addParts(sorted.key(), layout);
    }
    if (index == null || index.layout() instanceof IndexLayout.Sorted) {
      addHash(primaryKey, layout);
      layout.addAll(identity);
    }
    int unreliable = Iterables.indexOf(layout, key -> !readsAsStored(key) || !isInOrder(key));
    List<SortKey> reliable = unreliable < 0 ? layout : layout.subList(0, unreliable);
    this.storedIsTotal = !layout.isEmpty() && reliable.size() == layout.size();
    this.stored = decisive(reliable, false);
  }

  /** The cheapest order, for a query without ORDER BY. */
  Ordering natural() {
    return storedIsTotal
        ? new Ordering(stored, stored.size(), false, true, constants)
        : sortedBy(List.of());
  }

  /** The wanted order, with ties broken by the primary key as it is declared. */
  Ordering sortedBy(List<SortKey> wanted) {
    List<SortKey> keys = decisive(Stream.concat(wanted.stream(), identity.stream()).toList(), true);
    boolean reverse =
        !keys.isEmpty()
            && !stored.isEmpty()
            && !requirements.select().cells()
            && keys.get(0).equals(flipped(stored.get(0)));
    List<SortKey> scanned = reverse ? stored.stream().map(Orderings::flipped).toList() : stored;
    int shared = 0;
    while (shared < Math.min(keys.size(), scanned.size())
        && keys.get(shared).equals(scanned.get(shared))) {
      shared++;
    }
    return shared == keys.size() && storedIsTotal
        ? new Ordering(scanned, scanned.size(), reverse, true, constants)
        : new Ordering(keys, shared, reverse, false, constants);
  }

  /** Leaves out the keys that follow from constants and earlier keys. */
  private List<SortKey> decisive(List<SortKey> keys, boolean endAtIdentity) {
    Set<Field> known = new HashSet<>(constants.keySet());
    List<Field> identifying = Lists.transform(identity, Orderings::fieldOf);
    List<SortKey> decisive = new ArrayList<>();
    for (SortKey key : keys) {
      if (endAtIdentity && known.containsAll(identifying)) {
        break;
      } else if (!known.containsAll(Expressions.fields(key.expression()))) {
        decisive.add(key);
        if (key.expression() instanceof Reference reference) {
          known.add(reference.field());
        }
      }
    }
    return decisive;
  }

  private boolean readsAsStored(SortKey key) {
    return requirements.select().cells()
        || Iterables.all(Expressions.fields(key.expression()), requirements::readsAsStored);
  }

  private boolean isInOrder(SortKey key) {
    return !(key.expression() instanceof Reference reference)
        || !requirements.outOfOrder().contains(reference.field())
        || constants.containsKey(reference.field());
  }

  private void addParts(KeyLayout key, List<SortKey> keys) {
    for (KeyLayout.Part part : key.parts()) {
      keys.add(new SortKey(requirements.referenceTo(part.field()), part.descending()));
      Domain domain = Conditions.domainOf(requirements.seekCondition(), part.field());
      if (domain.isPoints() && domain.points().size() == 1) {
        constants.put(part.field(), domain.points().get(0));
      }
    }
  }

  private void addHash(KeyLayout key, List<SortKey> keys) {
    if (key.hash() != null) {
      List<Expression> hashed = Expressions.references(key.hash().fields(), requirements.table());
      keys.add(new SortKey(Expressions.keyHash(key.hash().bits(), hashed), false));
    }
  }

  private SortKey cellPart(Field.CellPart part, boolean descending) {
    return new SortKey(requirements.referenceTo(new Field.OfCell(part)), descending);
  }

  private static Field fieldOf(SortKey key) {
    return ((Reference) key.expression()).field();
  }

  private static SortKey flipped(SortKey key) {
    return new SortKey(key.expression(), !key.descending());
  }
}
