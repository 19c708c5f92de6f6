package dev.halite.plan.backend;

/** The running system, as statements see it. */
public record Backend(
    Definitions definitions, Partitions partitions, Writes writes, Sources sources) {}
