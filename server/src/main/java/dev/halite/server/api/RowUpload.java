package dev.halite.server.api;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.keys.RowIds;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Writes;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.WriteOutcome.Refusal;
import dev.halite.serdes.events.LineDecoder;
import dev.halite.server.http.Replies;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Writes the lines of one body, each as soon as it is decoded, and accounts for every one. */
final class RowUpload {
  /** The reply lists this many rejected lines, the first ones, and counts the rest. */
  static final int MOST_LISTED = 100_000;

  private final byte[] body;
  private final LineDecoder decoder;
  private final Supplier<RowIds> ids;
  private final Deadline deadline;
  private final NavigableMap<Integer, String> reasons = new TreeMap<>();
  private long accepted;
  private long rejected;

  /**
   * {@code ids} is asked only for a table without a primary key, and must always give the same ids.
   */
  RowUpload(byte[] body, LineDecoder decoder, Supplier<RowIds> ids, Deadline deadline) {
    this.ids = ids;
    this.deadline = deadline;
    this.body = body;
    this.decoder = decoder;
  }

  /** Returns the body of the reply. */
  byte[] writeTo(Writes.Writer writer, Writes.Ack ack) {
    decode((mutation, line) -> add(writer, mutation, line), this::reject);
    List<Refusal> refusals = writer.finish(ack).refusals();
    if (!refusals.isEmpty()) {
      rejectRefused(refusals);
    }
    return reply();
  }

  private void add(Writes.Writer writer, Mutation mutation, int line) {
    try {
      writer.add(mutation);
      accepted++;
    } catch (HaliteException failure) {
      if (failure.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw failure;
      }
      reject(failure.getMessage(), line);
    }
  }

  private void decode(ObjIntConsumer<Mutation> onRow, ObjIntConsumer<String> onReject) {
    for (BodyLines lines = new BodyLines(body); lines.next(); ) {
      Mutation mutation;
      try {
        int position = lines.number() - 1;
        mutation =
            decoder.decode(body, lines.offset(), lines.length(), () -> ids.get().at(position));
      } catch (HaliteException unreadable) {
        // The writer checks the deadline for the lines that reach it.
        deadline.check();
        onReject.accept(unreadable.getMessage(), lines.number());
        continue;
      }
      onRow.accept(mutation, lines.number());
    }
  }

  /**
   * Finds the lines of the rows that the table refused. A refusal names only a key, and refusals
   * are rare, so the body is decoded again instead of every key being kept. If several lines have
   * one key, the last ones are reported.
   */
  private void rejectRefused(List<Refusal> refusals) {
    ListMultimap<List<Object>, String> messages = ArrayListMultimap.create();
    refusals.forEach(refusal -> messages.put(refusal.key(), refusal.message()));
    ListMultimap<List<Object>, Integer> lines = ArrayListMultimap.create();
    decode(
        (mutation, line) -> {
          if (messages.containsKey(keyOf(mutation))) {
            lines.put(keyOf(mutation), line);
          }
        },
        (reason, line) -> {});
    for (List<Object> key : lines.keySet()) {
      List<Integer> candidates = lines.get(key);
      List<String> given = messages.get(key);
      for (int back = 1; back <= Math.min(candidates.size(), given.size()); back++) {
        reject(given.get(given.size() - back), candidates.get(candidates.size() - back));
        accepted--;
      }
    }
  }

  private static List<Object> keyOf(Mutation mutation) {
    return mutation instanceof Mutation.Put put
        ? put.key()
        : ((Mutation.Delete) mutation).keys().get(0);
  }

  private void reject(String reason, int line) {
    rejected++;
    reasons.put(line, reason);
    if (reasons.size() > MOST_LISTED) {
      reasons.pollLastEntry();
    }
  }

  private byte[] reply() {
    return Replies.object(
        out -> {
          out.writeNumberField("accepted", accepted);
          out.writeArrayFieldStart("rejected");
          for (Map.Entry<Integer, String> reason : reasons.entrySet()) {
            out.writeStartObject();
            out.writeNumberField("line", reason.getKey());
            out.writeStringField("reason", reason.getValue());
            out.writeEndObject();
          }
          out.writeEndArray();
          if (rejected > reasons.size()) {
            out.writeNumberField("moreRejected", rejected - reasons.size());
          }
        });
  }
}
