package dev.halite.topology.kafka;

import org.apache.kafka.common.TopicPartition;

/**
 * The last offset of a log that a local store has applied, or -1. The log must reach that far.
 *
 * @param resumedAt the table version of the last RESUME before the store was built, or 0
 */
public record AppliedOffset(PipelineId pipeline, long resumedAt, TopicPartition log, long offset) {}
