package dev.halite.topology.pools;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.indexes.Index;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The open tenants of a shard, which follow the catalog: a tenant is opened with the shard or at
 * its first record, and closed once it has ended. Only {@link #find} and {@link #wake} are
 * thread-safe.
 */
final class Tenants {
  private static final Duration CATALOG_WAIT = Duration.ofSeconds(5);
  private static final Duration WAKE_INTERVAL = Duration.ofSeconds(1);

  private final PipelineId pool;
  private final int shard;
  private final ShardStore store;
  private final ShardServices services;
  private final Map<Long, Tenant> open = new ConcurrentHashMap<>();
  private final Set<Long> orphans = new HashSet<>();
  private final Cache<Long, Boolean> woken =
      Caffeine.newBuilder().expireAfterWrite(WAKE_INTERVAL).executor(Runnable::run).build();

  /** A tenant as the catalog has it. {@code index} is null for a table. */
  private record Definition(Table table, @Nullable Index index, Address address, int partition) {}

  Tenants(PipelineId pool, int shard, ShardStore store, ShardServices services) {
    this.pool = pool;
    this.shard = shard;
    this.store = store;
    this.services = services;
  }

  /** Opens each tenant that the catalog has in this shard, unless it is open. */
  void openAll() {
    Catalog catalog = services.catalog().latest();
    catalog.tablesIn(pool.id()).stream()
        .flatMap(Address::allOf)
        .map(Address::id)
        .forEach(id -> open(id, catalog));
  }

  /** Returns a tenant, opened if need be; null if the catalog does not have it in this shard. */
  @CanIgnoreReturnValue
  @Nullable Tenant open(long id, Catalog catalog) {
    return definitionOf(id, catalog)
        .map(
            found ->
                open.computeIfAbsent(
                    id,
                    unused ->
                        new Tenant(
                            id,
                            services
                                .tenants()
                                .open(
                                    found.table(),
                                    found.index(),
                                    found.partition(),
                                    store.locationOf(id)))))
        .orElse(null);
  }

  @Nullable Tenant find(long id) {
    return open.get(id);
  }

  Collection<Tenant> all() {
    return List.copyOf(open.values());
  }

  /**
   * A catalog that knows a tenant whose record has arrived, though the record's writer may be ahead
   * of this node. If even the whole log does not reach the id, Kafka has lost the catalog's end.
   */
  @CanIgnoreReturnValue
  Catalog catalogFor(long id) {
    Catalog catalog = services.catalog().latest();
    if (!catalog.isPast(id) && !orphans.contains(id)) {
      catalog = services.catalog().catchUp(Deadline.after(CATALOG_WAIT));
      if (!catalog.isPast(id)) {
        orphans.add(id);
      }
    }
    return catalog;
  }

  /** Returns once this node knows that a tenant has ended, as its end mark has shown. */
  void awaitEnded(long id) {
    if (!hasEnded(id, catalogFor(id))) {
      services.catalog().catchUp(Deadline.after(CATALOG_WAIT));
    }
  }

  boolean hasEnded(long id, Catalog catalog) {
    return definitionOf(id, catalog).isEmpty();
  }

  /** Sends a barrier to a tenant that is not open, which makes the shard's thread open it. */
  void wake(long id) {
    Definition tenant = definitionOf(id, services.catalog().latest()).orElse(null);
    if (tenant != null && woken.asMap().putIfAbsent(id, true) == null) {
      var unused =
          tenant.index() == null
              ? services.barriers().toTable(tenant.table(), tenant.partition())
              : services.barriers().toIndex(tenant.address(), tenant.partition());
    }
  }

  void close(Tenant tenant) {
    open.remove(tenant.id);
    tenant.task.close();
  }

  private Optional<Definition> definitionOf(long id, Catalog catalog) {
    Table table = catalog.findOwner(id).orElse(null);
    Index index = table == null ? null : table.findIndex(id).filter(Index::hasTopic).orElse(null);
    if (table == null || (index == null && table.id() != id)) {
      return Optional.empty();
    }
    Address address = Address.of(table, index);
    OptionalInt partition =
        address.pipeline().equals(pool) ? address.partitionIn(shard) : OptionalInt.empty();
    return partition.isEmpty()
        ? Optional.empty()
        : Optional.of(new Definition(table, index, address, partition.getAsInt()));
  }
}
