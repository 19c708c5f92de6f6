package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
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

  public boolean maintains(long indexId) {
    return table.findIndex(indexId).filter(Index::isMaintained).isPresent();
  }

  public byte[] encode() {
    return CODEC.encode(this);
  }

  public static PartitionDefinition decode(byte[] bytes) {
    return CODEC.decode(bytes);
  }
}
