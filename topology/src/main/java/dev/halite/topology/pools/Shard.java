package dev.halite.topology.pools;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import com.google.common.io.Closer;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.limits.Deadline;
import dev.halite.stores.shards.ShardStore;
import dev.halite.topology.kafka.Address;
import dev.halite.topology.kafka.PipelineId;
import dev.halite.topology.requests.PartitionRequest;
import dev.halite.topology.requests.PartitionResponse;
import dev.halite.topology.streams.PartitionTask;
import dev.halite.topology.streams.TaskContext;
import dev.halite.topology.streams.TenantTimers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a shared pool. It passes records, timers and commits to its tenants' tasks, and
 * only to those that have work, so an idle tenant costs next to nothing. Requests go straight to a
 * {@link #tenant}.
 */
abstract class Shard implements PartitionTask {
  private static final Duration IDLE_PERIOD = Duration.ofSeconds(5);
  private static final Duration PURGE_PERIOD = Duration.ofMillis(50);

  /**
   * Each tenant buffers restored records, so all are made to write theirs after this many bytes.
   */
  private static final long MOST_RESTORED_BYTES = 4 << 20;

  final PipelineId pool;
  final int number;
  final ShardStore store;
  final ShardServices services;
  final TenantPurge purge;

  /** The last offset of the log that all tenants have been given, or -1. */
  volatile long logOffset;

  private final Tenants tenants;

  /** The tenants that have worked since they were last prepared for a commit. */
  private final Set<Tenant> working = new LinkedHashSet<>();

  /** The tenants that have been prepared for a commit that has not ended. */
  private final Set<Tenant> committing = new LinkedHashSet<>();

  /** The tenants whose stores may lack records of the log. */
  private final Set<Tenant> unsaved = new LinkedHashSet<>();

  private volatile @Nullable Owner owner;
  private @Nullable Lookup lastLookup;
  private long checkedVersion = -1;
  private long restoredBytes;

  private record Owner(TaskContext context, TenantTimers timers) {}

  private record Lookup(long id, long catalogVersion, @Nullable Tenant tenant) {}

  Shard(PipelineId pool, int number, ShardStore store, ShardServices services) {
    this.pool = pool;
    this.number = number;
    this.store = store;
    this.services = services;
    purge = new TenantPurge(store, id -> services.catalog().latest().isPast(id));
    tenants = new Tenants(pool, number, store, services);
    logOffset = store.durableOffset().orElse(-1);
  }

  /**
   * Appends a dropped tenant's tombstone to the log. It must come back to {@link
   * TenantPurge#apply}.
   */
  abstract CompletableFuture<?> sendTombstone(TaskContext context, byte[] logKey);

  /** Opens the tenants and returns this shard, or closes it and throws. */
  public final PartitionTask opened() {
    try {
      tenants.openAll();
      return this;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public final OptionalLong durableOffset() {
    return store.durableOffset();
  }

  @Override
  public void restore(long offset, byte[] key, byte @Nullable [] value) {
    applyLogged(offset, key, value, (task, ownKey) -> task.restore(offset, ownKey, value));
    restoredBytes += key.length + (value == null ? 0L : value.length);
    if (restoredBytes > MOST_RESTORED_BYTES) {
      committed(offset);
    }
  }

  @Override
  public void activate(TaskContext context) {
    // Streams' timers follow the system's clock.
    Owner owning = new Owner(context, new TenantTimers(context, Clock.systemUTC()));
    lastLookup = null;
    tenants.all().forEach(tenant -> tenant.context = null);
    tenants.openAll();
    closeEnded();
    purge.restart(store.tenants().stream().filter(id -> tenants.find(id) == null).toList());
    tenants.all().forEach(tenant -> activate(tenant, owning));
    owner = owning;
    owning.timers().schedule(this, PURGE_PERIOD, () -> keepHouse(owning));
  }

  @Override
  public void beforeCommit(TaskContext context) {
    for (Tenant tenant : working) {
      tenant.task.beforeCommit(requireNonNull(tenant.context));
    }
    committing.addAll(working);
    working.clear();
  }

  @Override
  public final void deactivate() {
    Owner owning = owner;
    owner = null;
    if (owning != null) {
      owning.timers().cancelAll();
    }
    tenants.all().forEach(tenant -> tenant.task.deactivate());
  }

  /** Each tenant proves for itself that it is current. */
  @Override
  public final boolean isCurrent() {
    return owner != null;
  }

  @Override
  public final Optional<PartitionTask> tenant(long id) {
    Tenant tenant = tenants.find(id);
    if (tenant == null && owner != null) {
      tenants.wake(id);
    }
    return Optional.ofNullable(tenant).map(found -> found.task);
  }

  @Override
  public final PartitionResponse answer(PartitionRequest request, Deadline deadline) {
    throw new IllegalStateException("Only a shard's tenants have answers");
  }

  @Override
  public final void close() {
    owner = null;
    try (store) {
      try (Closer closer = Closer.create()) {
        tenants.all().forEach(tenant -> closer.register(() -> tenants.close(tenant)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      save();
    }
  }

  /**
   * Gives a record of the log to its tenant, with the key as that knows it, or else to the purge.
   */
  final void applyLogged(
      long offset, byte[] key, byte @Nullable [] value, BiConsumer<PartitionTask, byte[]> apply) {
    long id = Address.tenantOf(key);
    if (TenantPurge.isEndMark(key, value)) {
      tenants.awaitEnded(id);
    }
    Tenant tenant = lookUp(id);
    if (tenant == null) {
      purge.apply(key, value);
    } else {
      tenant.noteRecord(offset, unsaved.add(tenant));
      apply.accept(tenant.task, Address.withoutPrefix(key));
    }
    logOffset = Math.max(logOffset, offset);
  }

  /** Returns the task of a tenant that is about to work, or null if the tenant has ended. */
  @CanIgnoreReturnValue
  final @Nullable PartitionTask startWork(long id) {
    Tenant tenant = lookUp(id);
    if (tenant == null) {
      return null;
    }
    working.add(tenant);
    return tenant.task;
  }

  /** Has the tenants write what is committed, and then writes the shard's own offset. */
  final void commitTenants(long endOffset) {
    for (Tenant tenant : Sets.union(committing, unsaved)) {
      tenant.task.committed(endOffset);
    }
    committing.clear();
    logOffset = Math.max(logOffset, endOffset);
    restoredBytes = 0;
    save();
  }

  /** The shard's own state, if it has changed since the last call. */
  byte @Nullable [] takeNewState() {
    return null;
  }

  /** The last offset of the log that any store here has applied. Any thread may call this. */
  final long appliedLogOffset() {
    return tenants.all().stream().mapToLong(Tenant::storedOffset).reduce(logOffset, Math::max);
  }

  private void save() {
    unsaved.removeIf(Tenant::isSaved);
    store.commit(
        unsaved.stream().mapToLong(Tenant::savedUpTo).reduce(logOffset, Math::min), takeNewState());
  }

  private @Nullable Tenant lookUp(long id) {
    if (lastLookup != null
        && lastLookup.id() == id
        && lastLookup.catalogVersion() == services.catalog().latest().version()) {
      return lastLookup.tenant();
    }
    Catalog catalog = tenants.catalogFor(id);
    Tenant tenant = tenants.open(id, catalog);
    Owner owning = owner;
    if (tenant == null) {
      Optional.ofNullable(tenants.find(id)).ifPresent(this::retire);
    } else if (owning != null && tenant.context == null) {
      activate(tenant, owning);
    }
    lastLookup = new Lookup(id, catalog.version(), tenant);
    return tenant;
  }

  private void activate(Tenant tenant, Owner owning) {
    tenant.context =
        new TenantContext(
            tenant.id, owning.context(), owning.timers(), () -> startWork(tenant.id) != null);
    working.add(tenant);
    tenant.task.activate(tenant.context);
  }

  private void keepHouse(Owner owning) {
    closeEnded();
    boolean more = purge.step(key -> sendTombstone(owning.context(), key));
    owning.timers().schedule(this, more ? PURGE_PERIOD : IDLE_PERIOD, () -> keepHouse(owning));
  }

  private void closeEnded() {
    Catalog catalog = services.catalog().latest();
    if (catalog.version() != checkedVersion) {
      checkedVersion = catalog.version();
      tenants.all().stream()
          .filter(tenant -> tenants.hasEnded(tenant.id, catalog))
          .forEach(this::retire);
    }
  }

  /** Keys that a tenant has logged must reach its store first, or they would get no tombstone. */
  private void retire(Tenant tenant) {
    working.remove(tenant);
    if (committing.contains(tenant)) {
      checkedVersion = -1;
      return;
    }
    tenants.close(tenant);
    unsaved.remove(tenant);
    purge.add(tenant.id);
  }
}
