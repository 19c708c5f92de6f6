package dev.halite.topology.sources;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.sources.Source;
import dev.halite.plan.mutations.ArrivalOrder;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.Origin;
import dev.halite.plan.mutations.SourceMutation;
import dev.halite.serdes.events.DecodeResult;
import dev.halite.serdes.events.Event;
import dev.halite.serdes.events.EventDecoder;
import dev.halite.serdes.events.PayloadReader;
import dev.halite.serdes.mutations.MutationBatcher;
import dev.halite.serdes.mutations.MutationCodec;
import dev.halite.serdes.mutations.RecordLimits;
import dev.halite.serdes.mutations.RowSize;
import dev.halite.serdes.registry.BackgroundLookups;
import dev.halite.topology.kafka.TopicNames;
import dev.halite.topology.rejects.StoredReject;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decodes a source's records and sends their mutations, by one version of its table. For one
 * thread.
 */
final class TableFeed {
  private static final Logger LOG = LoggerFactory.getLogger(TableFeed.class);

  private final Table table;
  private final Source source;
  private final Consumer<ProducerRecord<byte[], byte[]>> sender;
  private final TopicNames names;
  private final RecordLimits limits;
  private final EventDecoder decoder;
  private final MutationBatcher batcher;
  private boolean hasLoggedFault;

  TableFeed(
      Table table,
      Source source,
      Consumer<ProducerRecord<byte[], byte[]>> sender,
      SourceServices services,
      PayloadReader registered) {
    this.table = table;
    this.source = source;
    this.sender = sender;
    this.names = services.names();
    this.limits = services.limits();
    this.decoder = guarded(() -> new EventDecoder(table, source, registered, services.clock()));

    this.batcher =
        new MutationBatcher(
            table,
            limits.mutationBytes(),
            (partition, body) ->
                sender.accept(
                    names.mutationRecord(
                        table, partition, MutationCodec.encode(table.version(), null, body))));
  }

  Table table() {
    return table;
  }

  boolean isFor(Table current) {
    return table.id() == current.id() && table.version() == current.version();
  }

  Source source() {
    return source;
  }

  Origin originOf(int partition, long offset, long time) {
    return new Origin(source.lineage().id(), source.lineage().run(), partition, offset, time);
  }

  /**
   * Decodes a record, and sends its mutations if it is accepted. They wait for their batch to fill,
   * or for {@link #flush}.
   */
  DecodeResult offer(Event event, Origin origin, ArrivalOrder arrival) {
    DecodeResult decoded = guarded(() -> decoder.decode(event, origin, arrival));
    return decoded instanceof DecodeResult.Accepted accepted ? send(accepted) : decoded;
  }

  /**
   * Sends a record's mutations and returns {@code accepted}, or returns the decoder's refusal if
   * the record is too large. None is sent then.
   */
  private DecodeResult send(DecodeResult.Accepted accepted) {
    try {
      List<Mutation> mutations = accepted.mutations();
      if (source.pausesOnError() || mutations.size() > 1) {
        for (Mutation mutation : mutations) {
          if (writeOf(mutation) instanceof Mutation.Put put) {
            // The table would refuse it too, but only after other rows had been sent.
            RowSize.check(table, put, limits);
          }
        }
      }
      batcher.addAll(mutations);
      return accepted;
    } catch (HaliteException tooLarge) {
      return decoder.refusal(tooLarge);
    }
  }

  /** As {@link EventDecoder#withLaterColumns}. Nothing is sent. */
  DecodeResult.Needs withLaterColumns(
      DecodeResult.NeedsColumns first, Stream<ConsumerRecord<byte[], byte[]>> later) {
    return guarded(
        () ->
            decoder.withLaterColumns(
                first,
                later
                    .map(
                        record ->
                            decoder.decode(
                                Events.of(record, 0),
                                originOf(record.partition(), record.offset(), 0),
                                ArrivalOrder.IN_ORDER))
                    .iterator()));
  }

  void reject(StoredReject reject) {
    sender.accept(reject.toRecord(names, table));
  }

  void flush() {
    batcher.flush();
  }

  /**
   * Turns a fault in decoding into UNAVAILABLE. Nothing has been sent by then, so the record can
   * wait, and the thread goes on with other sources.
   */
  private <T> T guarded(Supplier<T> decoding) {
    try {
      return decoding.get();
    } catch (HaliteException | BackgroundLookups.Pending expected) {
      throw expected;
    } catch (RuntimeException | StackOverflowError fault) {
      if (!hasLoggedFault) {
        hasLoggedFault = true;
        LOG.error(
            "Source {} of table {} failed to decode a record", source.name(), table.name(), fault);
      }
      throw ErrorCode.UNAVAILABLE.error(
          "Source %s failed to decode a record, with %s. Report this with the node's log, and"
              + " RESUME the source FROM a later offset.",
          source.name(), fault.getClass().getSimpleName());
    }
  }

  private static Mutation writeOf(Mutation mutation) {
    if (mutation instanceof SourceMutation.ChangeEvent event) {
      return event.write();
    }
    return mutation instanceof SourceMutation.RowWrite write ? write.write() : mutation;
  }
}
