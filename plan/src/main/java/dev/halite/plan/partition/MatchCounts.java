package dev.halite.plan.partition;

import java.util.List;

/**
 * How many rows met a filter, and how many of them have each value of each facet.
 *
 * @param facets for each facet, pairs of a value and its count
 */
public record MatchCounts(long total, List<List<List<Object>>> facets) {}
