package dev.halite.topology.kafka;

import org.apache.kafka.common.TopicPartition;

/**
 * The last offset of a log that a store on this node has applied, or -1. Kafka must hold it.
 *
 * @param resumedAt the RESUME of its table that the store was built after, or 0
 */
public record AppliedOffset(PipelineId pipeline, long resumedAt, TopicPartition log, long offset) {}
