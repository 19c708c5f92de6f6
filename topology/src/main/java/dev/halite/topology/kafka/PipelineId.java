package dev.halite.topology.kafka;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.SourceMoves;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.sources.Source;

/**
 * Names one Streams application, and so its group, its topics and its state folder.
 *
 * @param id a shared pool's, or that of the object whose own pool this is
 */
public record PipelineId(Kind kind, long id) {
  /**
   * What a pipeline does. CHANGES publishes the changed rows of a pool of tables, and has its id.
   */
  public enum Kind {
    SOURCE,
    TABLE,
    INDEX,
    CHANGES
  }

  public static PipelineId of(Table table) {
    return new PipelineId(Kind.TABLE, table.poolOf(table.id()));
  }

  public static PipelineId of(Table table, Index index) {
    return new PipelineId(Kind.INDEX, table.poolOf(index.id()));
  }

  public static PipelineId of(Table table, Source source) {
    return of(SourceMoves.Place.of(table, source));
  }

  public static PipelineId of(SourceMoves.Place place) {
    return new PipelineId(Kind.SOURCE, place.pool());
  }

  public static PipelineId ofChanges(Table table) {
    return new PipelineId(Kind.CHANGES, table.poolOf(table.id()));
  }

  /** Whether the pipeline has stores that answer queries. */
  public boolean holdsData() {
    return kind == Kind.TABLE || kind == Kind.INDEX;
  }

  /** Whether the pipeline's data is garbage: it has no tenant left, or its creation lost a race. */
  public boolean isGoneFrom(Catalog catalog) {
    return catalog.isGone(id);
  }
}
