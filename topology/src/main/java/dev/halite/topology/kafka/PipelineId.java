package dev.halite.topology.kafka;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.sources.Source;

/** Names one Streams application, and so its group, its topics and its state folder. */
public record PipelineId(Kind kind, long id) {
  /** What a pipeline does. CHANGES publishes a table's changed rows, and has the table's id. */
  public enum Kind {
    SOURCE,
    TABLE,
    INDEX,
    CHANGES
  }

  public static PipelineId of(Table table) {
    return new PipelineId(Kind.TABLE, table.id());
  }

  public static PipelineId of(Index index) {
    return new PipelineId(Kind.INDEX, index.id());
  }

  public static PipelineId of(Source source) {
    return new PipelineId(Kind.SOURCE, source.id());
  }

  public static PipelineId ofChanges(Table table) {
    return new PipelineId(Kind.CHANGES, table.id());
  }

  /** Whether the pipeline has stores that answer queries. */
  public boolean holdsData() {
    return kind == Kind.TABLE || kind == Kind.INDEX;
  }

  /** Whether the pipeline's data is garbage: its owner was dropped, or its creation lost a race. */
  public boolean isGoneFrom(Catalog catalog) {
    return catalog.isPast(id) && catalog.tables().stream().noneMatch(this::belongsTo);
  }

  /** Whether the pipeline will never answer again: it is gone, or its index is retired. */
  public boolean hasEndedIn(Catalog catalog) {
    return isGoneFrom(catalog)
        || (kind == Kind.INDEX
            && catalog.tables().stream().anyMatch(table -> table.retiredIndexes().contains(id)));
  }

  public boolean belongsTo(Table table) {
    return switch (kind) {
      case TABLE, CHANGES -> table.id() == id;
      case INDEX ->
          table.findIndex(id).filter(Index::isMaintained).isPresent()
              || table.retiredIndexes().contains(id);
      case SOURCE -> table.sources().stream().anyMatch(source -> source.id() == id);
    };
  }
}
