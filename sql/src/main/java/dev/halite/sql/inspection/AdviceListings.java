package dev.halite.sql.inspection;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.keys.Placement;
import dev.halite.sql.advice.CountAdvice;
import dev.halite.sql.advice.KeyAdvice;
import dev.halite.sql.advice.KeySpread;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.tree.ExpressionNode.Constant;
import dev.halite.sql.tree.FieldName;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitionKey;
import dev.halite.sql.tree.InspectionStatement.AdvisePartitions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The answers to ADVISE. */
final class AdviceListings {
  private AdviceListings() {}

  static Listing partitionKey(
      AdvisePartitionKey advise, Table table, ReadRunner reads, StatementRequest request) {
    Set<Field> fields = new LinkedHashSet<>();
    for (FieldName node : advise.fields().names()) {
      Field field = Binder.field(node, table);
      if (field instanceof Field.WholeFamily) {
        throw node.locate(
            ErrorCode.INVALID_QUERY.error(
                "A family cannot be a partition key. Name a qualifier, as in %s:city.",
                node.spelling()));
      }
      fields.add(field);
    }
    List<Field> key = List.copyOf(fields);
    KeyAdvice advice = new KeyAdvice(table, key, KeySpread.measure(table, key, reads, request));
    Listing listing = new Listing(ListingColumns.KEY_ADVICE);
    listing.add(
        advice.verdict().name(),
        advice.spread().distinctKeys(),
        advice.spread().topKeyShare(),
        advice.reason(),
        advice.suggestion());
    return listing;
  }

  /** Given a table, this also suggests the statement that gives it the count. */
  static Listing partitionCount(AdvisePartitions advise, @Nullable Table table) {
    CountAdvice advice =
        new CountAdvice(count(advise.rows()), advise.bytes() == null ? 0 : count(advise.bytes()));
    Listing listing =
        new Listing(
            table == null ? ListingColumns.COUNT_ADVICE : ListingColumns.TABLE_COUNT_ADVICE);
    if (table == null) {
      listing.add(advice.partitions(), advice.saltBits(), advice.reason());
    } else {
      String statement =
          "ALTER TABLE %s SET PARTITIONS %d"
              .formatted(
                  Names.quoted(table.name()),
                  Math.min(advice.partitions(), Placement.MAX_PARTITIONS));
      listing.add(advice.partitions(), advice.saltBits(), advice.reason(), statement);
    }
    return listing;
  }

  private static long count(Constant number) {
    if (Literals.number(number, false) instanceof Long count) {
      return count;
    }
    throw number.locate(
        ErrorCode.INVALID_VALUE.error("This count does not fit a BIGINT. Check its digits."));
  }
}
