package dev.halite.server.limits;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.postgres.session.Admission;
import dev.halite.server.http.Replies;
import io.javalin.http.Context;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** Limits the number and the memory of running requests. Excess ones are refused, never queued. */
public final class AdmissionControl implements Admission {
  /** Bytes of each request that are not counted, so small requests can run beside the largest. */
  private static final long FREE_BYTES = 128 << 10;

  private final int mostRequests;
  private final long mostBytes;
  private final Semaphore slots;
  private final AtomicLong reservedBytes = new AtomicLong();

  /** {@code mostBytes} is for all running requests together. */
  public AdmissionControl(int mostRequests, long mostBytes) {
    this.mostRequests = mostRequests;
    this.mostBytes = mostBytes;
    this.slots = new Semaphore(mostRequests);
  }

  /** Takes a slot for one request, or throws OVERLOADED. */
  @Override
  public Ticket admit() {
    if (!slots.tryAcquire()) {
      throw ErrorCode.OVERLOADED.error(
          "This node is already running %d requests, its requests.concurrent.max. Nothing was done;"
              + " try again shortly.",
          mostRequests);
    }
    return new Ticket(true);
  }

  /**
   * Admits a request with memory but no slot. That suits a peer's call, which has a slot on the
   * calling node, and a login, whose unauthenticated caller must not keep users out.
   */
  @Override
  public Ticket admitWithoutSlot() {
    return new Ticket(false);
  }

  /** Admits a user's request, runs the work, and sends the JSON that it returns. */
  public void serve(Context context, Function<Ticket, byte[]> work) {
    serve(work, reply -> Replies.json(context, reply));
  }

  /** The same, with a sender that returns once the reply has left. */
  public void serve(Function<Ticket, byte[]> work, Consumer<byte[]> sender) {
    try (Ticket ticket = admit()) {
      byte[] reply = work.apply(ticket);
      ticket.keepOnly(reply.length);
      sender.accept(reply);
    }
  }

  public int running() {
    return mostRequests - slots.availablePermits();
  }

  /** The memory limit of one query. Merging its partitions' results takes as much again. */
  @Override
  public long queryBytes(Settings settings) {
    return Math.min(settings.get(Setting.QUERY_MAX_BYTES), mostBytes / 2);
  }

  private long mostBytesAlone() {
    return 2 * mostBytes;
  }

  public long reservedBytes() {
    return reservedBytes.get();
  }

  /** One request's slot and memory. Any thread may use it. */
  public final class Ticket implements Lease {
    private final MemoryAccount memory = new MemoryAccount(this::reserve);
    private boolean hasSlot;
    private boolean ended;
    private long wanted;

    private Ticket(boolean hasSlot) {
      this.hasSlot = hasSlot;
    }

    /** The account that the request's {@code Deadline} carries. */
    @Override
    public MemoryAccount memory() {
      return memory;
    }

    /**
     * Claims memory until the request ends, or throws OVERLOADED. A request that needs more than
     * the node's whole limit claims just that limit, so it can still run alone. Above twice the
     * limit, the error is LIMIT_EXCEEDED.
     */
    public synchronized void reserve(long more) {
      if (wanted + more > mostBytesAlone()) {
        throw ErrorCode.LIMIT_EXCEEDED.error(
            "The request needs more than the %d MB of memory that a node gives to one request. Send"
                + " or ask for less at once, or give the node a larger heap.",
            mostBytesAlone() >> 20);
      }
      long claim = shareOf(wanted + more) - shareOf(wanted);
      if (ended || (claim != 0 && !take(claim))) {
        throw ErrorCode.OVERLOADED.error(
            "The requests that a node is running fill the %d MB that it keeps for them. Nothing was"
                + " done; try again shortly, or ask for less at once.",
            mostBytes >> 20);
      }
      wanted += more;
    }

    /** Frees the slot, and all memory but that of the reply, which a client may be slow to read. */
    @Override
    public synchronized void keepOnly(long bytes) {
      long kept = Math.min(wanted, bytes);
      reservedBytes.addAndGet(shareOf(kept) - shareOf(wanted));
      wanted = kept;
      ended = true;
      if (hasSlot) {
        hasSlot = false;
        slots.release();
      }
    }

    @Override
    public void close() {
      keepOnly(0);
    }

    private long shareOf(long bytes) {
      return Longs.constrainToRange(bytes - FREE_BYTES, 0, mostBytes);
    }

    private boolean take(long claim) {
      return reservedBytes.getAndUpdate(held -> held + claim > mostBytes ? held : held + claim)
              + claim
          <= mostBytes;
    }
  }
}
