package dev.halite.stores.local;

import static dev.halite.stores.local.LocalSource.key;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.sources.Lineage;
import dev.halite.config.sources.TopicTraits;
import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Mutation;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.rows.Provenance;
import dev.halite.serdes.rows.RowImage;
import dev.halite.stores.partition.RowCopy;
import dev.halite.stores.partition.TableStore;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A mirror with a key of its own finds rows that it has not written itself: those of a backup, and
 * those of release 0.1.
 */
class MirrorRestoreTest {
  private static final long NOW = 1_718_000_000_000L;
  private static final String MOVE =
      "{'op': 'u', 'after': {'id': 1, 'shop': 9, 'large': '__debezium_unavailable_value'},"
          + " 'source': {'lsn': 50}}";
  private static final String DELETE =
      "{'op': 'd', 'before': {'id': 2, 'shop': 0}, 'source': {'lsn': 51}}";

  @AutoClose private final LocalNode node = new LocalNode(Instant.ofEpochMilli(NOW));

  private LocalSource create(String name) {
    return create(name, "shop, id");
  }

  private LocalSource create(String name, String key) {
    node.sql(
        "CREATE TABLE %s (id INT, shop INT, large VARCHAR, PRIMARY KEY (%s))".formatted(name, key)
            + " PARTITIONS 3 WITH (KAFKA_TOPIC = 't', ENVELOPE = 'debezium')");
    return node.source(name);
  }

  /** An empty table whose source goes on from the original's. */
  private LocalSource restoreOf(LocalSource original, String key) {
    LocalSource copy = create("copy", key);
    Lineage lineage = original.table().sources().get(0).lineage();
    copy.edit(source -> source.movedTo(source.id(), Map.of(), lineage));
    return copy;
  }

  private static void insert(LocalSource source, int id, int lsn) {
    source.apply(
        id % 2,
        NOW - 100,
        key(id),
        "{'op': 'c', 'after': {'id': %d, 'shop': 7, 'large': 'kept'}, 'source': {'lsn': %d}}"
            .formatted(id, lsn));
  }

  private static Stream<Mutation> backupOf(LocalSource source) {
    return copy(source, store -> store.copyFrom(new byte[0]));
  }

  private static Stream<Mutation> notesOf(LocalSource source) {
    return copy(source, store -> store.copyNotesFrom(new byte[0], 0));
  }

  private static Stream<Mutation> copy(LocalSource source, Function<TableStore, RowCopy> stretch) {
    return source.stores().rowStores().stream()
        .flatMap(store -> stretch.apply(store).batches().stream())
        .flatMap(batch -> MutationCodec.decode(batch).mutations().stream());
  }

  private String rows() {
    return node.rows("SELECT id, shop, large FROM copy ORDER BY id").toString();
  }

  @Test
  void aRestoredMirrorKnowsItsKeysAndItsTruncate() {
    LocalSource original = create("original");
    original.apply(0, NOW - 100, null, "{'op': 't', 'source': {'lsn': 10}}");
    IntStream.rangeClosed(1, 3).forEach(id -> insert(original, id, 10 + id));
    LocalSource copy = restoreOf(original, "shop, id");
    Stream.concat(backupOf(original), notesOf(original)).forEach(copy.stores()::send);
    copy.stores().settle();

    insert(copy, 4, 9);
    copy.apply(1, NOW, key(1), MOVE);
    copy.apply(0, NOW, key(2), DELETE);

    assertThat(rows()).isEqualTo("[[1, 9, kept], [3, 7, kept]]");
  }

  @Test
  void theRowsOfTheFirstReleaseAreLinkedAndTruncated() {
    LocalSource original = create("original");
    node.sql("UPSERT INTO original VALUES (1, 5, 'stale') USING TIMESTAMP " + (NOW - 900));
    node.sql(
        "UPSERT INTO original VALUES (1, 7, 'kept'), (2, 7, 'kept'), (3, 7, 'kept') USING TIMESTAMP"
            + " "
            + (NOW - 800));
    LocalSource copy = create("copy");
    copy.edit(
        source -> source.with(new TopicTraits(false, TopicTraits.KeyForm.UNKNOWN, true, false)));
    backupOf(original)
        .map(Mutation.Restore.class::cast)
        .forEach(
            row -> {
              RowImage image = RowImage.decode(row.image().bytes());
              byte[] unmarked =
                  new RowImage(
                          image.tombstone(), null, List.of(Provenance.UNMARKED), image.families())
                      .encode();
              copy.stores().send(new Mutation.Restore(row.key(), new Binary(unmarked)));
            });
    copy.stores().settle();

    copy.apply(1, NOW, key(1), MOVE);
    copy.apply(0, NOW, key(2), DELETE);
    assertThat(rows()).isEqualTo("[[1, 9, kept], [3, 7, kept]]");

    copy.replay(copy.skip(0, NOW - 800, null, "{'op': 't', 'source': {'lsn': 5}}"));
    assertThat(rows())
        .as("after a truncate that came before them")
        .isEqualTo("[[1, 9, kept], [3, 7, kept]]");
    copy.apply(0, NOW, null, "{'op': 't', 'source': {'lsn': 49}}");
    assertThat(rows()).isEqualTo("[[1, 9, kept]]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "shop, id"})
  void rowsThatMovedAndWereCopiedUnderNeitherKeyKeepTheirValues(String key) {
    LocalSource original = create("original", key);
    IntStream.of(2, 3).forEach(id -> insert(original, id, 10 + id));
    String put =
        "{'op': 'c', 'after': {'id': %d, 'shop': 9, 'large': '__debezium_unavailable_value'},"
            + " 'source': {'lsn': %d}}";
    Consumer<LocalSource> change =
        source -> {
          source.apply(0, NOW, key(2), DELETE, "__debezium.newkey", key(4));
          source.apply(0, NOW, key(4), put.formatted(4, 51), "__debezium.oldkey", key(2));
        };
    change.accept(original);
    original.apply(
        1, NOW, key(3), "{'op': 'd', 'source': {'lsn': 52}}", "__debezium.newkey", key(5));
    LocalSource copy = restoreOf(original, key);
    notesOf(original).forEach(copy.stores()::send);
    copy.stores().settle();

    change.accept(copy);
    copy.apply(1, NOW, key(5), put.formatted(5, 52), "__debezium.oldkey", key(3));

    assertThat(rows()).isEqualTo("[[4, 9, kept], [5, 9, kept]]");
  }

  @Test
  void rowsThatWereLoadedBeforeTheFirstEventAreFound() {
    LocalSource copy = create("copy");
    node.sql("UPSERT INTO copy VALUES (1, 7, 'kept'), (2, 7, 'kept'), (3, 7, 'kept')");
    copy.apply(1, NOW, key(1), MOVE);
    copy.apply(0, NOW, key(2), DELETE);
    copy.apply(0, NOW, null, "{'op': 't', 'source': {'lsn': 49}}");
    assertThat(rows()).isEqualTo("[[1, 9, kept], [3, 7, kept]]");
  }
}
