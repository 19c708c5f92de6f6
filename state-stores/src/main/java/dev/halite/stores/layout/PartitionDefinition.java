package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.catalog.LayoutChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.cells.RetentionHistory;

/** The table definition that a partition has adopted, and its earlier retention rules. */
public record PartitionDefinition(
    @JsonProperty("table") Table table, @JsonProperty("eras") RetentionHistory history) {
  private static final RecordCodec<PartitionDefinition> CODEC =
      RecordCodec.stored("definition", 2, PartitionDefinition.class);

  public static PartitionDefinition of(Table table) {
    return new PartitionDefinition(table, RetentionHistory.startingWith(table));
  }

  public PartitionDefinition then(Table next) {
    return new PartitionDefinition(next, history.then(next));
  }

  /**
   * Whether the partition feeds an index, or the running change of layout whose shadow has this id.
   */
  public boolean maintains(long id) {
    LayoutChange change = table.change();
    return table.findIndex(id).filter(Index::isMaintained).isPresent()
        || (change != null
            && change.targetId() == id
            && !table.isShadow()
            && (change.phase().isCopying()
                || (change.phase().isRunning() && change.republishes())));
  }

  public byte[] encode() {
    return CODEC.encode(this);
  }

  public static PartitionDefinition decode(byte[] bytes) {
    return CODEC.decode(bytes);
  }
}
