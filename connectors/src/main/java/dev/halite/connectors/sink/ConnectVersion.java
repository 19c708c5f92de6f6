package dev.halite.connectors.sink;

import org.apache.kafka.connect.errors.ConnectException;

/** Refuses a worker that is too old, which would otherwise fail at its first record. */
final class ConnectVersion {
  private ConnectVersion() {}

  /** Checks the worker's {@code SinkRecord} class for a method that Connect 3.6 added. */
  static void require(Class<?> sinkRecord) {
    try {
      sinkRecord.getMethod("originalKafkaOffset");
    } catch (NoSuchMethodException older) {
      throw new ConnectException(
          "Halite's sink needs Kafka Connect 3.6 or later, and this worker is older. Upgrade the"
              + " worker; its brokers can stay as they are.",
          older);
    }
  }
}
