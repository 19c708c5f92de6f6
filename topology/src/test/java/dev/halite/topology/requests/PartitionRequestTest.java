package dev.halite.topology.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.serdes.records.RecordCodec;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionRequestTest {
  private static final RecordCodec<PartitionRequest> WIRE =
      RecordCodec.message(PartitionRequest.class);

  private final Catalog catalog =
      new Catalog(0, List.of(Catalog.DEFAULT_DATABASE), List.of())
          .apply(new CatalogChange.PutTable(wideTable()), 0);
  private final Table table = catalog.tables().get(0);
  private final PartitionRequest query = new PartitionRequest.Query(table, Map.of());

  @Test
  void aQueryTravelsWithoutADefinitionThatBothNodesHave() {
    byte[] sent = WIRE.encode(query.abridged(catalog));

    assertThat(sent.length).isLessThan(100);
    assertThat(WIRE.decode(sent).completed(catalog)).contains(query);
  }

  @Test
  void aNodeWithAnotherDefinitionNeedsTheWholeQuery() {
    Catalog later = catalog.apply(new CatalogChange.PutTable(table), 0);

    assertThat(query.abridged(catalog).completed(later)).isEmpty();
    assertThat(WIRE.decode(WIRE.encode(query)).completed(later)).contains(query);
    assertThat(query.abridged(later)).isSameAs(query);
  }

  private static Table wideTable() {
    List<Column> columns =
        IntStream.rangeClosed(1, 500)
            .mapToObj(id -> new Column(id, "c" + id, Type.BIGINT))
            .toList();
    KeyLayout key = new KeyLayout(null, List.of(new KeyLayout.Part(columns.get(0).field(), false)));
    return Table.of(1, Catalog.DEFAULT_DATABASE, "wide", columns, key, 1);
  }
}
