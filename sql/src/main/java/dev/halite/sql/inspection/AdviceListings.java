package dev.halite.sql.inspection;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.values.Type;
import dev.halite.sql.advice.CountAdvice;
import dev.halite.sql.advice.KeyAdvice;
import dev.halite.sql.advice.KeySpread;
import dev.halite.sql.binding.Binder;
import dev.halite.sql.grammar.SqlParser.AdvisePartitionKeyContext;
import dev.halite.sql.grammar.SqlParser.AdvisePartitionsContext;
import dev.halite.sql.grammar.SqlParser.FieldContext;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.parsing.Positions;
import dev.halite.sql.reading.ReadRunner;
import dev.halite.sql.requests.StatementRequest;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The answers to ADVISE. */
final class AdviceListings {
  private AdviceListings() {}

  static Listing partitionKey(
      AdvisePartitionKeyContext advise, Table table, ReadRunner reads, StatementRequest request) {
    Set<Field> fields = new LinkedHashSet<>();
    for (FieldContext node : advise.fields().field()) {
      Field field = Binder.field(node, table);
      if (field instanceof Field.WholeFamily) {
        throw Positions.at(
            node,
            ErrorCode.INVALID_QUERY.error(
                "A family cannot be a partition key. Name a qualifier, as in %s:city.",
                node.getText()));
      }
      fields.add(field);
    }
    List<Field> key = List.copyOf(fields);
    KeyAdvice advice = new KeyAdvice(table, key, KeySpread.measure(table, key, reads, request));
    Listing listing =
        new Listing()
            .text("VERDICT")
            .counts("DISTINCT_KEYS")
            .columns(Type.DOUBLE, "TOP_KEY_SHARE")
            .text("REASON", "SUGGESTION");
    listing.add(
        advice.verdict().name(),
        advice.spread().distinctKeys(),
        advice.spread().topKeyShare(),
        advice.reason(),
        advice.suggestion());
    return listing;
  }

  static Listing partitionCount(AdvisePartitionsContext advise) {
    CountAdvice advice =
        new CountAdvice(count(advise.rows), advise.bytes == null ? 0 : count(advise.bytes));
    Listing listing = new Listing().counts("PARTITIONS", "SALT_BITS").text("REASON");
    listing.add(advice.partitions(), advice.saltBits(), advice.reason());
    return listing;
  }

  private static long count(Token number) {
    if (Literals.number(number, false) instanceof Long count) {
      return count;
    }
    throw Positions.at(
        number,
        ErrorCode.INVALID_VALUE.error("This count does not fit a BIGINT. Check its digits."));
  }
}
