package dev.halite.testkit.processes;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;

/**
 * Passes loopback connections on to another port. It counts the bytes that come back, and can be
 * cut like a network link.
 */
public final class Relay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
  private static final int BACKLOG = 200;

  private final ServerSocket listener = new ServerSocket(0, BACKLOG, LOOPBACK);
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new ThreadFactoryBuilder().setDaemon(true).build());
  private final Set<Socket> callers = ConcurrentHashMap.newKeySet();
  private final LongAdder replied = new LongAdder();
  private boolean cut;

  public Relay(int target) throws IOException {
    inBackground(
        () -> {
          while (true) {
            Socket caller = listener.accept();
            callers.add(caller);
            inBackground(() -> relay(caller, target));
          }
        });
  }

  /** Its host and port. */
  public String address() {
    return LOOPBACK.getHostAddress() + ":" + listener.getLocalPort();
  }

  public URI url() {
    return URI.create("http://" + address());
  }

  public long bytesRepliedDuring(Runnable work) {
    long before = replied.sum();
    work.run();
    return replied.sum() - before;
  }

  /** Holds back all bytes, both ways. Connections stay open, so their ends hear only silence. */
  public synchronized void cut() {
    cut = true;
  }

  /** Delivers what was held back, as TCP does when a link returns. */
  public synchronized void mend() {
    cut = false;
    notifyAll();
  }

  /** Closes every connection. New ones are still accepted. */
  public void disconnect() throws IOException {
    for (Socket caller : callers) {
      caller.close();
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    disconnect();
    threads.shutdownNow();
  }

  private long relay(Socket caller, int target) throws IOException, InterruptedException {
    try (caller;
        Socket callee = new Socket(LOOPBACK, target)) {
      caller.setTcpNoDelay(true);
      callee.setTcpNoDelay(true);
      inBackground(() -> copy(caller, callee, count -> {}));
      return copy(callee, caller, replied::add);
    } finally {
      callers.remove(caller);
    }
  }

  /** Copies until either socket ends, and then closes both, which ends the other direction. */
  private long copy(Socket from, Socket to, IntConsumer counter)
      throws IOException, InterruptedException {
    try (from;
        to) {
      byte[] buffer = new byte[1 << 15];
      while (true) {
        int count = from.getInputStream().read(buffer);
        awaitLink();
        if (count < 0) {
          return count;
        }
        counter.accept(count);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private synchronized void awaitLink() throws InterruptedException {
    while (cut) {
      wait();
    }
  }

  /** The work ends when its socket is closed, which is no failure. */
  private void inBackground(Callable<Long> work) {
    var unused = threads.submit(work);
  }
}
