package dev.halite.topology.kafka;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.catalog.Tenancy;
import dev.halite.config.indexes.Index;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Where the partitions of a table or an index lie. In a shared pool, the key of each of the
 * object's records starts with the object's id, in 8 bytes. In a pool of its own, a partition is a
 * shard, and keys have no prefix.
 *
 * @param id the table's or the index's
 * @param tenancy null in a pool of its own
 */
public record Address(PipelineId pipeline, long id, int partitions, @Nullable Tenancy tenancy) {
  public static Address of(Table table) {
    return new Address(
        PipelineId.of(table), table.id(), table.partitions(), table.tenancies().get(table.id()));
  }

  /** The address of a repartitioned index or, given null, of the table. */
  public static Address of(Table table, @Nullable Index index) {
    return index == null
        ? of(table)
        : new Address(
            PipelineId.of(table, index),
            index.id(),
            index.layout().partitions(),
            table.tenancies().get(index.id()));
  }

  /** The addresses of a table and of each of its indexes that has a topic. */
  public static Stream<Address> allOf(Table table) {
    return Stream.concat(
        Stream.of(of(table)),
        table.storedIndexes().stream().filter(Index::hasTopic).map(index -> of(table, index)));
  }

  /** The start of a tenant's keys. */
  public static byte[] prefixOf(long tenant) {
    return Longs.toByteArray(tenant);
  }

  /** The tenant that a key in a shared pool belongs to. */
  public static long tenantOf(byte[] key) {
    return Longs.fromByteArray(key);
  }

  /** A key in a shared pool, as its tenant knows it. */
  public static byte[] withoutPrefix(byte[] key) {
    return Arrays.copyOfRange(key, Long.BYTES, key.length);
  }

  public boolean isShared() {
    return tenancy != null;
  }

  /** The number of partitions of the pool's topics. */
  public int shards() {
    return tenancy == null ? partitions : tenancy.shards();
  }

  public int shardOf(int partition) {
    return tenancy == null ? partition : tenancy.shardOf(partition);
  }

  /** The object's partition in a shard, if it has one there. */
  public OptionalInt partitionIn(int shard) {
    int partition = tenancy == null ? shard : tenancy.partitionIn(shard);
    return partition < partitions ? OptionalInt.of(partition) : OptionalInt.empty();
  }

  /** The object's partitions in some shards. */
  public Set<Integer> partitionsIn(Set<Integer> shards) {
    return shards.stream()
        .flatMap(shard -> partitionIn(shard).stream().boxed())
        .collect(Collectors.toSet());
  }

  /** A record for one of the object's partitions, on one of its pool's topics. */
  public ProducerRecord<byte[], byte[]> recordOf(
      String topic, int partition, byte @Nullable [] key, byte @Nullable [] value) {
    byte[] fullKey =
        tenancy == null ? key : key == null ? prefixOf(id) : Bytes.concat(prefixOf(id), key);
    return new ProducerRecord<>(topic, shardOf(partition), fullKey, value);
  }

  /** Whether the object will never answer again: it is gone, or is a retired index. */
  public boolean hasEndedIn(Catalog catalog) {
    return catalog.isGone(id)
        || catalog.findOwner(id).filter(table -> table.retiredIndexes().contains(id)).isPresent();
  }
}
