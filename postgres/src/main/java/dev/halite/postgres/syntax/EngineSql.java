package dev.halite.postgres.syntax;

import static java.util.Objects.requireNonNull;

import dev.halite.config.errors.HaliteException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * A statement as the engine spells it.
 *
 * @param source the client's text
 * @param marks for each {@code ?} of the text, the index of its parameter, from 0
 * @param origins at each index of the text from which it follows the source again, the index there
 */
public record EngineSql(
    String text, String source, List<Integer> marks, NavigableMap<Integer, Integer> origins) {
  /** A statement that the client did not write, so that errors in it have no position. */
  public static EngineSql generated(String text) {
    return new EngineSql(text, "", List.of(), Collections.emptyNavigableMap());
  }

  /** The highest parameter that the statement names. */
  public int parameterCount() {
    return marks.isEmpty() ? 0 : Collections.max(marks) + 1;
  }

  /** Moves an error of the engine to its place in the client's text. */
  public HaliteException relocate(HaliteException error) {
    HaliteException.Position position = error.position();
    if (position == null || origins.isEmpty()) {
      return error.withPosition(null);
    }
    int index = ErrorPositions.indexOf(position, text);
    Map.Entry<Integer, Integer> origin = requireNonNull(origins.floorEntry(index));
    return ErrorPositions.locate(
        error, source, Math.min(source.length(), origin.getValue() + index - origin.getKey()));
  }
}
