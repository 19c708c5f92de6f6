package dev.halite.config.indexes;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * Code that computes the entries of an index from a row. Only the table's rules interpret the code,
 * and SQL never reads such an index.
 */
public record IndexCode(@JsonProperty("kind") String kind, @JsonProperty("source") String source) {}
