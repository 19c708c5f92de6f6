package dev.halite.documents.designs;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexCode;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.documents.tables.EntryLayouts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out a table's indexes from its design documents. An index whose code and scope are still
 * wanted keeps its entries, whatever its new name.
 *
 * @param searchPartitions the number of partitions of a new search index
 */
record DesignIndexes(Catalog catalog, Table table, int searchPartitions) {
  /** The table's own indexes, and all that the design documents declare. */
  List<Index> indexesFor(List<Design> designs) {
    List<Index> spare = new ArrayList<>();
    List<Index> indexes = new ArrayList<>();
    table.indexes().forEach(index -> (index.code() == null ? indexes : spare).add(index));
    Set<String> declared =
        designs.stream()
            .flatMap(design -> design.indexes().keySet().stream())
            .collect(Collectors.toSet());
    for (Design design : designs) {
      for (Map.Entry<String, IndexCode> wanted : design.indexes().entrySet()) {
        String name = wanted.getKey();
        IndexCode code = wanted.getValue();
        Index same =
            spare.stream()
                .filter(index -> code.equals(index.code()))
                .filter(index -> EntryLayouts.isPartitioned(index) == design.partitioned())
                .filter(index -> index.name().equals(name) || !declared.contains(index.name()))
                .max(Comparator.comparing(index -> index.name().equals(name)))
                .orElse(null);
        if (same == null) {
          indexes.add(newIndex(unusedId(indexes), name, code, design.partitioned()));
        } else {
          spare.remove(same);
          indexes.add(new Index(same.id(), name, same.state(), same.goal(), same.layout(), code));
        }
      }
    }
    return indexes;
  }

  private Index newIndex(long id, String name, IndexCode code, boolean partitioned) {
    IndexLayout layout =
        code.kind().equals(SearchIndex.KIND)
            ? EntryLayouts.search(partitioned, searchPartitions)
            : EntryLayouts.sorted(table, partitioned);
    return new Index(id, name, Index.State.BUILDING, Index.State.ACTIVE, layout, code);
  }

  private long unusedId(List<Index> taken) {
    return Stream.generate(catalog::newId)
        .filter(id -> taken.stream().noneMatch(index -> index.id() == id))
        .findFirst()
        .orElseThrow();
  }
}
