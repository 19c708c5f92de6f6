package dev.halite.stores.layout;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.stores.cells.RetentionHistory;

/** The definition that a partition works by, and the rules that its rows were written under. */
public record PartitionDefinition(
    @JsonProperty("table") Table table, @JsonProperty("eras") RetentionHistory eras) {
  private static final RecordCodec<PartitionDefinition> CODEC =
      RecordCodec.stored("definition", 2, PartitionDefinition.class);

  public static PartitionDefinition of(Table table) {
    return new PartitionDefinition(table, RetentionHistory.startingWith(table));
  }

  public PartitionDefinition then(Table next) {
    return new PartitionDefinition(next, eras.then(next));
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
