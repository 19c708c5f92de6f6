package dev.halite.stores.writes;

import dev.halite.plan.mutations.SourceMutation;
import dev.halite.plan.mutations.SourceRowId;
import dev.halite.serdes.rows.Provenance;
import dev.halite.stores.partition.TableStore;
import java.util.List;

/**
 * Tells the partition that follows a mirrored row when anything but the database's own delete
 * removes that row from the table.
 */
final class MirrorLinkMaintainer implements IndexMaintainer {
  @Override
  public void apply(RowChange change, long now, TableStore.Effects effects) {
    List<Provenance> provenances = change.before().head().provenances();
    for (int i = 0; i < provenances.size(); i++) {
      Provenance was = provenances.get(i);
      Provenance is = change.after().head().provenanceOf(was.source());
      if (was.owner() != null
          && is != null
          && !is.afterDelete()
          && !was.owner().equals(is.owner())) {
        effects.forward(
            new SourceMutation.Unlink(was.origin(), SourceRowId.ofRecordKey(was.owner())));
      }
    }
  }
}
