package dev.halite.config.columns;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.values.Type;

/** Something that can be read from a row. */
public sealed interface Field {
  /** A declared column. */
  @JsonTypeName("Declared")
  record Declared(@JsonProperty("columnId") int columnId) implements Field {}

  /** One qualifier of a family, as in {@code home:city}. Qualifiers are case-sensitive data. */
  @JsonTypeName("Qualified")
  record Qualified(
      @JsonProperty("familyId") int familyId, @JsonProperty("qualifier") String qualifier)
      implements Field {}

  /** A family as one JSON object, in qualifier order; NULL if it has no cells. */
  @JsonTypeName("WholeFamily")
  record WholeFamily(@JsonProperty("familyId") int familyId) implements Field {}

  /** The timestamp of a declared or qualified cell, in epoch milliseconds. */
  @JsonTypeName("WriteTime")
  record WriteTime(@JsonProperty("cell") Field cell) implements Field {}

  /** The VERSION_COLUMN value in the row's tombstone, which survives a later write. */
  @JsonTypeName("DeletedVersion")
  record DeletedVersion(@JsonProperty("type") Type type) implements Field {}

  /** A value that an index's code computes. Only that index's entries hold it. */
  @JsonTypeName("Computed")
  record Computed(@JsonProperty("name") String name, @JsonProperty("type") Type type)
      implements Field {}

  /** A column of {@code CELLS(table)}. */
  @JsonTypeName("OfCell")
  record OfCell(@JsonProperty("part") CellPart part) implements Field {}

  /**
   * The parts of one version of a cell. A declared column has an empty family, and its name as the
   * qualifier.
   */
  enum CellPart {
    @JsonProperty("FAMILY")
    FAMILY,
    @JsonProperty("QUALIFIER")
    QUALIFIER,
    @JsonProperty("TIMESTAMP")
    TIMESTAMP,
    @JsonProperty("VALUE")
    VALUE
  }
}
