package dev.halite.cli.load;

import dev.halite.cli.files.NameMatch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides which field of a row fills which column: the one whose name matches best. */
final class FieldMapping {
  /** Rows of JSON may each have other fields; this many sets of them are remembered. */
  private static final int REMEMBERED = 256;

  private final Map<String, List<String>> columnsByLetters = new HashMap<>();
  private final Map<List<String>, List<@Nullable String>> known = new HashMap<>();

  FieldMapping(Collection<String> columns) {
    for (String column : columns) {
      columnsByLetters
          .computeIfAbsent(NameMatch.letters(column), unused -> new ArrayList<>())
          .add(column);
    }
  }

  /** The column of each field, or null for a field that fills none. */
  List<@Nullable String> columnsOf(List<String> fields) throws RejectedRow {
    List<@Nullable String> columns = known.get(fields);
    if (columns == null) {
      columns = match(fields);
      if (known.size() == REMEMBERED || fields.size() > REMEMBERED) {
        known.clear();
      }
      known.put(fields, columns);
    }
    return columns;
  }

  private List<@Nullable String> match(List<String> fields) throws RejectedRow {
    @Nullable String[] columns = new String[fields.size()];
    List<String> letters = fields.stream().map(NameMatch::letters).toList();
    Map<String, Integer> filledBy = new HashMap<>();
    for (NameMatch quality : List.of(NameMatch.EXACT, NameMatch.OTHER_CASE, NameMatch.LOOSE)) {
      Map<String, Integer> claims = new LinkedHashMap<>();
      for (int i = 0; i < columns.length; i++) {
        String field = fields.get(i);
        List<String> matches =
            columnsByLetters.getOrDefault(letters.get(i), List.of()).stream()
                .filter(
                    column ->
                        !filledBy.containsKey(column) && NameMatch.of(field, column) == quality)
                .toList();
        if (columns[i] != null || matches.size() != 1) {
          continue;
        }
        Integer rival = claims.put(matches.get(0), i);
        if (rival != null) {
          throw new RejectedRow(
              "Both '%s' and '%s' could fill column %s. Rename one."
                  .formatted(fields.get(rival), field, matches.get(0)));
        }
        columns[i] = matches.get(0);
      }
      filledBy.putAll(claims);
    }
    return Arrays.asList(columns);
  }
}
