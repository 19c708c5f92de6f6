package dev.halite.topology.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which topics, groups and folders may be deleted. */
class LeftoversTest {
  private static final Field ID = new Field.Declared(1);
  private static final KeyLayout KEY =
      new KeyLayout(new KeyLayout.Hash(32, List.of(ID)), List.of(new KeyLayout.Part(ID, false)));

  private final TopicNames names = new TopicNames("halite");
  private Catalog catalog = Catalog.EMPTY;

  @Test
  void onlyThisClustersOwnNamesBelongToAPipeline() {
    Table table = newTable();
    assertThat(
            List.of(
                names.mutations(table),
                names.rejects(table),
                names.changelog(PipelineId.of(table))))
        .allSatisfy(name -> assertThat(names.ownerOf(name)).contains(PipelineId.of(table)));
    assertThat(
            List.of(
                names.catalog(),
                "orders",
                "halite.table.orders",
                names.mutations(table) + ".copy",
                new TopicNames("halite-2").mutations(table)))
        .allSatisfy(name -> assertThat(names.ownerOf(name)).isEmpty());
  }

  @Test
  void aTableBeingCreatedIsKeptUntilItLosesTheRaceOrIsDropped() {
    Table winner = newTable();
    Table loser = Table.of(winner.id() ^ 1, "default", "t", winner.columns(), KEY, 2);
    assertThat(PipelineId.of(loser).isGoneFrom(catalog)).isFalse();

    apply(new CatalogChange.PutTable(winner));
    assertThat(PipelineId.of(loser).isGoneFrom(catalog)).isTrue();
    assertThat(PipelineId.of(winner).isGoneFrom(catalog)).isFalse();

    apply(new CatalogChange.DropTable(winner.id()));
    assertThat(PipelineId.of(winner).isGoneFrom(catalog)).isTrue();
  }

  @Test
  void aDroppedIndexKeepsItsTopicUntilTheTableHasStoppedWritingToIt() {
    Table table = newTable();
    Index index =
        new Index(
            catalog.newId(),
            "i",
            Index.State.ACTIVE,
            Index.State.ACTIVE,
            new IndexLayout.Sorted(KEY, List.of(), 2));
    apply(new CatalogChange.PutTable(table.withIndexes(List.of(index))));
    apply(new CatalogChange.PutTable(table));
    apply(new CatalogChange.PutTable(table));
    assertThat(PipelineId.of(table, index).isGoneFrom(catalog)).isFalse();

    apply(new CatalogChange.ForgetRetiredIndexes(table.id()));
    assertThat(PipelineId.of(table, index).isGoneFrom(catalog)).isTrue();
  }

  private Table newTable() {
    return Table.of(
        catalog.newId(), "default", "t", List.of(new Column(1, "id", Type.INT)), KEY, 2);
  }

  private void apply(CatalogChange change) {
    catalog = catalog.apply(change, 0);
  }
}
