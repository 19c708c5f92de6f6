package dev.halite.config.columns;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.keys.RowIds;
import dev.halite.config.values.Type;
import java.util.List;
import java.util.stream.Stream;

/**
 * A declared column. Its id is above 0, and is never used again in its table.
 *
 * @param formerNames the column's earlier names, which a source's fields still match
 * @param inferred whether a source chose its type, and so may widen it
 * @param hidden whether it holds the row ids of a table without a primary key
 */
public record Column(
    @JsonProperty("id") int id,
    @JsonProperty("name") String name,
    @JsonProperty("type") Type type,
    @JsonProperty("formerNames") List<String> formerNames,
    @JsonProperty("inferred") boolean inferred,
    @JsonProperty("hidden") boolean hidden) {
  public Column {
    formerNames = requireNonNullElse(formerNames, List.of());
  }

  public Column(int id, String name, Type type) {
    this(id, name, type, List.of(), false, false);
  }

  /** A column whose type a source may widen. */
  public static Column inferred(int id, String name, Type type) {
    return new Column(id, name, type, List.of(), true, false);
  }

  /** The key column of a table that declares no primary key. */
  public static Column ofRowIds(int id) {
    return new Column(id, RowIds.COLUMN, Type.VARBINARY, List.of(), false, true);
  }

  public Field.Declared field() {
    return new Field.Declared(id);
  }

  public Column renamed(String newName) {
    List<String> former =
        Stream.concat(formerNames.stream(), Stream.of(name))
            .filter(each -> !each.equalsIgnoreCase(newName))
            .toList();
    return new Column(id, newName, type, former, inferred, hidden);
  }

  public Column retyped(Type newType, boolean byInference) {
    return new Column(id, name, newType, formerNames, byInference, hidden);
  }

  /** Drops a former name that another column has taken. */
  public Column withoutFormerName(String taken) {
    return new Column(
        id,
        name,
        type,
        formerNames.stream().filter(each -> !each.equalsIgnoreCase(taken)).toList(),
        inferred,
        hidden);
  }
}
