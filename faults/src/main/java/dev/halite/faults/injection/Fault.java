package dev.halite.faults.injection;

import dev.halite.config.catalog.LayoutChange;
import java.io.IOException;

public enum Fault {
  KILL(ProcessFaults::kill),
  KILL_ALL(ProcessFaults::killAll),
  KILL_IN_INGEST(ProcessFaults::killInIngest),
  KILL_IN_SEAL(DiskFaults::killInSeal),
  KILL_IN_BACKFILL(DefinitionFaults::killInBackfill),
  KILL_IN_DROP(DefinitionFaults::killInDrop),
  KILL_IN_PURGE(DefinitionFaults::killInPurge),
  KILL_IN_COPY(context -> LayoutFaults.killIn(LayoutChange.Phase.COPYING, context)),
  KILL_IN_DRAIN(context -> LayoutFaults.killIn(LayoutChange.Phase.DRAINING, context)),
  KILL_IN_SWITCH(context -> LayoutFaults.killIn(LayoutChange.Phase.SEALED, context)),
  KILL_IN_FINISH(context -> LayoutFaults.killIn(LayoutChange.Phase.FINISHING, context)),
  PAUSE(ProcessFaults::pause),
  CUT_FROM_KAFKA(NetworkFaults::cutFromKafka),
  CUT_BETWEEN_NODES(NetworkFaults::cutBetweenNodes),
  JOIN_AND_LEAVE(ProcessFaults::joinAndLeave),
  CONCURRENT_DDL(DefinitionFaults::race),
  LOST_FOLDER(DiskFaults::loseFolder),
  CORRUPT_FILE(DiskFaults::corruptFile),
  FLIPPED_BIT(withLoadHeld(FlippedBit::inject)),
  FULL_DISK(DiskFaults::fillDisk),
  BROKER_RESTART(KafkaFaults::restartBroker),
  LOST_OFFSETS(KafkaFaults::loseOffsets),
  LOST_LOG_END(withLoadHeld(LostLogEnd::inject)),
  KILL_BROKER(BrokerFailover::killOne);

  @SuppressWarnings("ImmutableEnumChecker") // Calls of static methods have no state.
  private final Injection injection;

  private interface Injection {
    String inject(FaultContext context) throws IOException;
  }

  Fault(Injection injection) {
    this.injection = injection;
  }

  /** The number of brokers that the fault needs. Three are costly, so only one kind uses them. */
  public int brokers() {
    return this == KILL_BROKER ? 3 : 1;
  }

  /** Injects the fault, removes its cause, and returns a description for the history. */
  public String inject(FaultContext context) throws IOException {
    return injection.inject(context);
  }

  /** Pauses the load during a fault. If the fault throws, the load stays paused: the run ends. */
  private static Injection withLoadHeld(Injection injection) {
    return context -> {
      context.load().hold();
      String done = injection.inject(context);
      context.load().release();
      return done;
    };
  }
}
