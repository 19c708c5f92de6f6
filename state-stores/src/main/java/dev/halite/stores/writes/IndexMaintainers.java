package dev.halite.stores.writes;

import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.stores.cells.RetentionHistory;
import dev.halite.stores.cells.RowSchema;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

final class IndexMaintainers {
  private IndexMaintainers() {}

  /** Returns the maintainers in the order in which they check a change and send its records. */
  static IndexMaintainer[] of(
      RowSchema schema,
      RetentionHistory history,
      WriteContext context,
      RecordSizeCheck sizes,
      @Nullable RuleEnforcer enforcer) {
    Table table = schema.table();
    List<IndexMaintainer> all = new ArrayList<>();
    for (Index index : table.storedIndexes()) {
      if (index.isMaintained() && index.code() == null) {
        all.add(
            index.layout() instanceof IndexLayout.Sorted
                ? new SortedIndexMaintainer(index, schema, history, context, sizes)
                : new SearchIndexMaintainer(index, schema, history, context, sizes));
      }
    }
    if (enforcer != null) {
      all.add(enforcer);
      for (Index index : table.indexes()) {
        if (index.isMaintained() && index.code() != null) {
          all.add(new ComputedIndexMaintainer(index, table, enforcer, context));
        }
      }
    }
    if (!table.isShadow()) {
      all.add(new MirrorLinkMaintainer());
      if (table.options().changeTopic() != null) {
        all.add(new ChangeFeedMaintainer(schema, history));
      }
    }
    boolean isCopied = table.isChanging(LayoutChange.Phase::isCopying);
    context.sources().notes().trackChanges(isCopied);
    if (isCopied) {
      all.add(new ShadowMaintainer(schema, history, context.sources().notes(), sizes.records()));
    }
    return all.toArray(IndexMaintainer[]::new);
  }
}
