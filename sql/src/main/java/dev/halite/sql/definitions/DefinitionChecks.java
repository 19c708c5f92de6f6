package dev.halite.sql.definitions;

import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.FormatMethod;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.keys.Placement;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.IndexClause.PartitionCount;
import dev.halite.sql.tree.SyntaxNode;
import org.jspecify.annotations.Nullable;

/** The checks that every kind of definition shares. */
final class DefinitionChecks {
  private static final int LONGEST_NAME = 255;

  private DefinitionChecks() {}

  /** Creates an INVALID_DEFINITION error at a node. */
  @FormatMethod
  static HaliteException at(SyntaxNode node, String format, @Nullable Object... arguments) {
    return node.locate(ErrorCode.INVALID_DEFINITION.error(format, arguments));
  }

  /** Validates the name of a new database, table, column, family, index or source. */
  static String newName(Identifier node) {
    String name = node.value();
    if (name.length() > LONGEST_NAME
        || name.isBlank()
        || name.codePoints().anyMatch(DefinitionChecks::isUnprintable)) {
      throw at(
          node,
          "A name takes 1 to %d characters, and none of them a control character. Choose another.",
          LONGEST_NAME);
    }
    return name;
  }

  static int partitions(PartitionCount node) {
    Integer count = Ints.tryParse(node.count().text());
    if (count == null || count < 1 || count > Placement.MAX_PARTITIONS) {
      throw at(
          node,
          "PARTITIONS takes 1 to %d. ADVISE PARTITIONS FOR n ROWS suggests a number.",
          Placement.MAX_PARTITIONS);
    }
    return count;
  }

  private static boolean isUnprintable(int codePoint) {
    return Character.isISOControl(codePoint) || Character.getType(codePoint) == Character.SURROGATE;
  }
}
