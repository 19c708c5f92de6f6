package dev.halite.serdes.events;

import dev.halite.config.columns.Column;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Counts the rows in which each field occurs, to tell the fields of a schema from names that are
 * data, such as ids that are used as keys. Names that differ in case count as one.
 */
public final class FieldCounts {
  /** A source adds no column beyond this many. */
  private static final int MOST_COLUMNS = 1000;

  private static final int MOST_NAMES_LIKE_IDS = 20;
  private static final int MOST_ROWS_WITH_A_NAME_OF_THEIR_OWN = 100;
  private static final int MOST_REGULAR_NAMES = 500;
  private static final int LONGEST_NAME = 128;

  /** A long number, a UUID or a hash, an e-mail or IP address, or a date. */
  private static final Pattern LIKE_AN_ID =
      Pattern.compile(
          "\\d{5}|^\\d+$|(?=[a-fA-F]{0,7}\\d)\\p{XDigit}{8}|\\w@\\w|\\d[-.]\\d{1,3}[-.]\\d");

  private final Map<String, Occurrences> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private int rows;

  private record Occurrences(int firstRow, int count) {}

  /** Whether a field's name is valid as a column's. */
  public static boolean isColumnName(String name) {
    return !name.isBlank()
        && name.length() <= LONGEST_NAME
        && name.codePoints()
            .noneMatch(
                sign ->
                    Character.isISOControl(sign) || Character.getType(sign) == Character.SURROGATE);
  }

  /** Counts the fields of one row. */
  public void add(Collection<String> names) {
    for (String name : names) {
      byName.merge(
          name,
          new Occurrences(rows, 1),
          (old, one) -> new Occurrences(old.firstRow(), old.count() + 1));
    }
    rows++;
  }

  /**
   * Whether the counted names are data, and must not all become columns beside the existing ones.
   */
  public boolean areData(List<Column> existing) {
    long likeIds = byName.keySet().stream().filter(FieldCounts::isLikeAnId).count();
    long addedLikeIds =
        existing.stream().filter(column -> column.inferred() && isLikeAnId(column.name())).count();
    long rowsWithOwnName =
        byName.values().stream()
            .filter(each -> each.count() == 1)
            .mapToInt(Occurrences::firstRow)
            .distinct()
            .count();
    return (!byName.isEmpty() && existing.size() + byName.size() > MOST_COLUMNS)
        || (likeIds > 0 && likeIds + addedLikeIds > MOST_NAMES_LIKE_IDS)
        || rowsWithOwnName > MOST_ROWS_WITH_A_NAME_OF_THEIR_OWN;
  }

  /**
   * Among names that are data, those that still deserve a column: they are in a tenth of the rows.
   */
  public Set<String> regularNames() {
    int least = Math.min(rows, Math.max(2, rows / 10));
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    byName.forEach(
        (name, occurrences) -> {
          if (occurrences.count() >= least && !isLikeAnId(name)) {
            names.add(name);
          }
        });
    if (names.size() > MOST_REGULAR_NAMES) {
      names.removeIf(name -> name.chars().anyMatch(Character::isDigit));
    }
    return names.size() > MOST_REGULAR_NAMES ? Set.of() : names;
  }

  private static boolean isLikeAnId(String name) {
    return LIKE_AN_ID.matcher(name).find();
  }
}
