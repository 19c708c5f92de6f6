package dev.halite.sql.definitions;

import java.util.List;
import java.util.stream.Stream;

/** Changed copies of the immutable lists that a table holds. */
final class ListEdits {
  private ListEdits() {}

  static <T> List<T> plus(List<T> list, T added) {
    return Stream.concat(list.stream(), Stream.of(added)).toList();
  }

  static <T> List<T> minus(List<T> list, T removed) {
    return list.stream().filter(item -> !item.equals(removed)).toList();
  }

  static <T> List<T> replacing(List<T> list, T old, T replacement) {
    return list.stream().map(item -> item.equals(old) ? replacement : item).toList();
  }
}
