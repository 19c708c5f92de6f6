package dev.halite.server.limits;

import com.google.common.primitives.Longs;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.config.settings.Setting;
import dev.halite.config.settings.Settings;
import dev.halite.server.http.Replies;
import io.javalin.http.Context;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Lets requests in while there is room, and refuses the rest at once. None ever queues. */
public final class AdmissionControl {
  /** What a request holds without claiming it, so that small ones run beside the largest. */
  private static final long FREE_BYTES = 128 << 10;

  private final int mostRequests;
  private final long mostBytes;
  private final Semaphore places;
  private final AtomicLong reservedBytes = new AtomicLong();

  /** The bytes are for all running requests together. */
  public AdmissionControl(int mostRequests, long mostBytes) {
    this.mostRequests = mostRequests;
    this.mostBytes = mostBytes;
    this.places = new Semaphore(mostRequests);
  }

  /** A place for one request, or OVERLOADED. */
  public Ticket admit() {
    if (!places.tryAcquire()) {
      throw ErrorCode.OVERLOADED.error(
          "This node is already running %d requests, its requests.concurrent.max. Nothing was done;"
              + " try again shortly.",
          mostRequests);
    }
    return new Ticket(true);
  }

  /**
   * For a request that needs only memory: another node's call, which has its place there, or one
   * from a caller who has yet to show a token, and so must not keep users out.
   */
  public Ticket admitWithoutPlace() {
    return new Ticket(false);
  }

  /** Admits a user's request, and sends the JSON that the work gives. */
  public void serve(Context context, Function<Ticket, byte[]> work) {
    try (Ticket ticket = admit()) {
      byte[] reply = work.apply(ticket);
      ticket.keepOnly(reply.length);
      Replies.json(context, reply);
    }
  }

  public int running() {
    return mostRequests - places.availablePermits();
  }

  /** What one query may hold: its partitions' results take as much again while they are merged. */
  public long queryBytes(Settings settings) {
    return Math.min(settings.get(Setting.QUERY_MAX_BYTES), mostBytes / 2);
  }

  private long mostBytesAlone() {
    return 2 * mostBytes;
  }

  public long reservedBytes() {
    return reservedBytes.get();
  }

  /** One request's place and memory. Any thread may use it. */
  public final class Ticket implements AutoCloseable {
    private final MemoryAccount allowance = new MemoryAccount(this::reserve);
    private boolean hasPlace;
    private boolean ended;
    private long wanted;

    private Ticket(boolean hasPlace) {
      this.hasPlace = hasPlace;
    }

    /** For the request's {@code Deadline}. */
    public MemoryAccount allowance() {
      return allowance;
    }

    /**
     * Claims memory until the request ends, or throws OVERLOADED. A request that needs more than
     * there is claims all of it, so that it can still run alone, up to twice that. Beyond it, the
     * error is LIMIT_EXCEEDED.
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

    /** Ends the work, and keeps the memory of its reply, which a client may be slow to take. */
    public synchronized void keepOnly(long bytes) {
      long kept = Math.min(wanted, bytes);
      reservedBytes.addAndGet(shareOf(kept) - shareOf(wanted));
      wanted = kept;
      ended = true;
      if (hasPlace) {
        hasPlace = false;
        places.release();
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
