/**
 * Real Kafka for any module: {@link dev.halite.testkit.kafka.SharedKafka} for most tests, and a
 * {@link dev.halite.testkit.kafka.TestBroker} for one that stops or configures its broker.
 */
@NullMarked
package dev.halite.testkit.kafka;

import org.jspecify.annotations.NullMarked;
