package dev.halite.config.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import dev.halite.config.columns.Column;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PoolsTest {
  private static final Column ID = new Column(1, "id", Type.INT);
  private static final KeyLayout KEY =
      new KeyLayout(null, List.of(new KeyLayout.Part(ID.field(), false)));

  private Catalog catalog = Catalog.EMPTY;

  @Test
  void tablesShareOnePoolEvenlyAndKeepTheirPlaces() {
    Random random = new Random(1);
    int[] load = new int[8];
    for (int i = 0; i < 200; i++) {
      Table table = put(table(1 + random.nextInt(8)));
      Tenancy place = table.tenancyOf(table.id()).orElseThrow();
      IntStream.range(0, table.partitions()).forEach(partition -> load[place.shardOf(partition)]++);
      assertThat(put(table.withTenancies(Map.of())).tenancies()).isEqualTo(table.tenancies());
    }
    assertThat(catalog.tables().stream().map(table -> table.poolOf(table.id())).distinct())
        .hasSize(1);
    assertThat(Ints.max(load) - Ints.min(load)).isLessThanOrEqualTo(2);
  }

  @Test
  void whatIsTooLargeOrAsksForItHasAPoolOfItsOwn() {
    assertThat(put(withIndex(table(9), index(2))).tenancies()).isEmpty();
    Table table = put(withIndex(withIndex(table(8), index(9)), index(2).withOwnPool(true)));
    assertThat(table.tenancies()).containsOnlyKeys(table.id());
  }

  @Test
  void aTableOfAnEarlierReleaseStaysWhereItIs() {
    Table released = table(2);
    catalog = catalog.apply(new CatalogChange.PutTable(released), 0);
    assertThat(put(withIndex(released, index(2))).tenancies()).isEmpty();
  }

  @Test
  void aPoolLastsUntilItsLastTenantHasStoppedWriting() {
    Table table = put(withIndex(table(2), index(2)));
    long indexes = table.poolOf(table.indexes().get(0).id());
    put(table.withIndexes(List.of()));
    assertThat(catalog.isGone(indexes)).isFalse();

    catalog = catalog.apply(new CatalogChange.ForgetRetiredIndexes(table.id()), 0);
    assertThat(catalog.isGone(indexes)).isTrue();
    Table again = put(withIndex(catalog.tables().get(0), index(2)));
    assertThat(again.poolOf(again.indexes().get(0).id())).isNotEqualTo(indexes);
  }

  @Test
  void aHaltedOrClosedPoolTakesNoNewTable() {
    Table first = put(table(2));
    Table neighbour = put(table(2));
    catalog = catalog.apply(new CatalogChange.HaltPool(first.poolOf(first.id()), "lost"), 0);
    assertThat(catalog.logs().isHalted(neighbour)).isTrue();
    Table second = put(table(2));
    catalog = catalog.apply(new CatalogChange.ClosePool(second.poolOf(second.id())), 0);
    Table third = put(table(2));
    assertThat(Stream.of(first, second, third).map(table -> table.poolOf(table.id())))
        .doesNotHaveDuplicates();
  }

  private Table put(Table table) {
    catalog = catalog.apply(new CatalogChange.PutTable(new Pools(catalog, 8).place(table)), 0);
    return catalog.findTable(table.id()).orElseThrow();
  }

  private Table table(int partitions) {
    return Table.of(
        catalog.newId(), "default", "t" + catalog.version(), List.of(ID), KEY, partitions);
  }

  private Index index(int partitions) {
    return new Index(
        catalog.newId(),
        "i" + partitions,
        Index.State.ACTIVE,
        Index.State.ACTIVE,
        new IndexLayout.Search(List.of(), List.of(), partitions, null));
  }

  private static Table withIndex(Table table, Index index) {
    return table.withIndexes(Stream.concat(table.indexes().stream(), Stream.of(index)).toList());
  }
}
