package dev.halite.cli.load;

import dev.halite.cli.files.InputFile;
import dev.halite.connectors.client.Ack;
import dev.halite.connectors.client.HaliteClient;
import dev.halite.connectors.client.HaliteClientException;
import dev.halite.connectors.client.WriteResult;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Sends batches while the next is being read. Each request waits until its rows are visible, since
 * only then are the table's rejections known, so several are in flight at once. Two batches that
 * share a key are never in flight together, so the later row wins.
 */
final class Uploader implements AutoCloseable {
  private static final int MAX_BATCHES = 4;
  private static final int MAX_BYTES = 10 << 20;

  /** A node that is catching up can take longer than its limit for one request. */
  private static final int MAX_TIMEOUTS = 4;

  private record InFlight(
      InputFile file, UploadBatch batch, int bytes, CompletableFuture<WriteResult> result) {}

  private final HaliteClient client;
  private final String table;
  private final LoadReport report;
  private final ExecutorService senders = Executors.newFixedThreadPool(MAX_BATCHES);
  private final Deque<InFlight> inFlight = new ArrayDeque<>();

  Uploader(HaliteClient client, String table, LoadReport report) {
    this.client = client;
    this.table = table;
    this.report = report;
  }

  void send(InputFile file, UploadBatch batch) throws IOException {
    byte[] body = batch.takeBody();
    while (inFlight.stream().anyMatch(earlier -> earlier.batch().mayShareKeyWith(batch))) {
      awaitOldest();
    }
    inFlight.add(
        new InFlight(
            file, batch, body.length, CompletableFuture.supplyAsync(() -> write(body), senders)));
    while (inFlight.size() == MAX_BATCHES
        || inFlight.stream().mapToLong(InFlight::bytes).sum() > MAX_BYTES) {
      awaitOldest();
    }
  }

  /** Returns when reads see every row that has been sent. */
  @Override
  public void close() {
    try {
      while (!inFlight.isEmpty()) {
        awaitOldest();
      }
    } finally {
      senders.shutdownNow();
    }
  }

  private WriteResult write(byte[] body) {
    if (body.length == 0) {
      return new WriteResult(0, List.of(), 0);
    }
    String requestId = UUID.randomUUID().toString();
    for (int attempt = 1; ; attempt++) {
      try {
        return client.write(table, body, Ack.VISIBLE, requestId);
      } catch (HaliteClientException e) {
        if (!e.code().equals("TIMEOUT") || attempt == MAX_TIMEOUTS) {
          throw e;
        }
      }
    }
  }

  private void awaitOldest() {
    InFlight sent = inFlight.remove();
    try {
      WriteResult result = sent.result().join();
      report.count(sent.file(), result.accepted(), sent.batch().rejections(result));
    } catch (CompletionException e) {
      throw e.getCause() instanceof HaliteClientException refusal ? refusal : e;
    }
  }
}
