package dev.halite.config.events;

import org.jspecify.annotations.Nullable;

/** Follows paths such as {@code source.lsn}. A field whose own name has a dot is found too. */
public final class EventPath {
  private EventPath() {}

  /** A tree that paths lead through, such as a record or its schema. */
  public interface Tree<N> {
    /**
     * The field of this name, else the first that matches ignoring case; null if the node is not an
     * object with such a field.
     */
    @Nullable N field(N node, String name);
  }

  /** The node at the path, or null. Names match exactly, else ignoring case. */
  public static @Nullable Object find(@Nullable ObjectFields struct, String path) {
    return struct == null ? null : EventPath.<Object>find(struct, path, EventPath::field);
  }

  /** The node at the path in any kind of tree, or null. */
  public static <N> @Nullable N find(N node, String path, Tree<N> tree) {
    N found = tree.field(node, path);
    int dot = path.indexOf('.');
    while (found == null && dot >= 0) {
      N inner = tree.field(node, path.substring(0, dot));
      if (inner != null) {
        found = find(inner, path.substring(dot + 1), tree);
      }
      dot = path.indexOf('.', dot + 1);
    }
    return found;
  }

  /** Whether the path is this top-level field, or leads through it. */
  public static boolean startsAt(@Nullable String path, String name) {
    return path != null
        && path.regionMatches(true, 0, name, 0, name.length())
        && (path.length() == name.length() || path.charAt(name.length()) == '.');
  }

  /** The rest of a path that leads through {@code parent}; any other path as it is. */
  public static String below(@Nullable String parent, String path) {
    return parent != null && path.length() > parent.length() && startsAt(path, parent)
        ? path.substring(parent.length() + 1)
        : path;
  }

  /** A field of an object: the one of this name, else the first that matches ignoring case. */
  public static @Nullable Object field(Object node, String name) {
    if (!(node instanceof ObjectFields struct)) {
      return null;
    }
    int position = struct.positionOf(name);
    for (int i = 0; position < 0 && i < struct.size(); i++) {
      position = struct.name(i).equalsIgnoreCase(name) ? i : -1;
    }
    return position < 0 ? null : struct.value(position);
  }
}
