package dev.halite.postgres.dialect;

import com.google.common.base.Ascii;
import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.postgres.catalog.SystemCatalog;
import dev.halite.postgres.types.TextFormat;
import dev.halite.sql.session.SessionCalls;
import dev.halite.sql.session.SqlSession;
import dev.halite.sql.session.VirtualTable;
import dev.halite.sql.tree.DataType;
import dev.halite.sql.tree.ExpressionNode.SessionOperation;
import dev.halite.sql.tree.SelectQuery;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What PostgreSQL's protocol adds to the SQL of one statement. */
public class PostgresDialect implements SqlSession {
  private static final long HIGHEST_MASK = (1L << 61) - 1;

  private final SystemCatalog catalog;
  private final TextFormat format;

  public PostgresDialect(SystemCatalog catalog, ZoneId zone) {
    this.catalog = catalog;
    this.format = new TextFormat(zone, catalog);
  }

  public TextFormat format() {
    return format;
  }

  @Override
  public @Nullable VirtualTable findTable(@Nullable String prefix, String name) {
    return catalog.findTable(prefix, name);
  }

  @Override
  public @Nullable Expression call(String name, List<Expression> values, SessionCalls calls) {
    Arguments arguments = new Arguments(name, values);
    Expression call = new ConnectionFunctions(catalog, calls).bind(arguments);
    call = call != null ? call : new CatalogFunctions(catalog, calls).bind(arguments);
    return call != null ? call : arrays(calls).bind(arguments);
  }

  @Override
  public @Nullable Expression cast(Expression value, DataType type, SessionCalls calls) {
    return new PgCasts(format, calls).bind(value, type);
  }

  @Override
  public Expression apply(
      SessionOperation operation, List<Expression> operands, SessionCalls calls) {
    return switch (operation.form()) {
      case ARRAY -> arrays(calls).construct(operands);
      case ARRAY_OF_QUERY -> arrays(calls).orEmpty(operands.get(0));
      case SUBSCRIPT -> arrays(calls).subscript(operands.get(0), operands.get(1));
      case ANY, ALL ->
          arrays(calls)
              .quantified(
                  operands.get(0),
                  Operator.valueOf(operation.word()),
                  operation.form() == SessionOperation.Form.ALL,
                  operands.get(1));
      case FIELD -> field(operands.get(0), operation.word(), calls);
      case BIT_AND -> masked(operands.get(0), operands.get(1), calls);
    };
  }

  @Override
  public Type arrayOf(Type element) {
    return ArrayFunctions.arrayOf(element);
  }

  @Override
  public Type elementOf(Type array) {
    return ArrayFunctions.elementOf(array);
  }

  @Override
  public Type typeOfInteger(long value) {
    return value == (int) value ? Type.INT : Type.BIGINT;
  }

  @Override
  public String headingOf(SelectQuery.SingleColumn column, String usual) {
    return ColumnNames.of(column, usual);
  }

  @Override
  public boolean escapesWithBackslash() {
    return true;
  }

  @Override
  public ZoneId zone() {
    return format.zone();
  }

  private ArrayFunctions arrays(SessionCalls calls) {
    return new ArrayFunctions(new PgCasts(format, calls), calls);
  }

  /**
   * The only record is that of {@code _pg_expandarray}, which clients apply to arrays of numbers.
   */
  private static Expression field(Expression record, String name, SessionCalls calls) {
    if (!name.equalsIgnoreCase("x") && !name.equalsIgnoreCase("n")) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "Halite has no records with a field %s. Read JSON with ->>.", name);
    }
    return calls.cast(
        calls.function("JSON_EXTRACT", record, Snippets.text(Ascii.toLowerCase(name))), Type.INT);
  }

  /** Adds up the value's bits that the mask has. */
  private static Expression masked(Expression value, Expression mask, SessionCalls calls) {
    if (!(mask instanceof Literal literal
        && literal.value() instanceof Long bits
        && bits >= 0
        && bits <= HIGHEST_MASK
        && value.type().isInteger())) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "& takes an integer and a constant mask from 0 to %d, as in flags & 4.", HIGHEST_MASK);
    }
    Expression sum = calls.arithmetic(Operator.MULTIPLY, value, Snippets.number(0));
    for (long rest = bits; rest != 0; rest &= rest - 1) {
      long bit = Long.lowestOneBit(rest);
      sum =
          calls.arithmetic(
              Operator.ADD,
              sum,
              calls.arithmetic(
                  Operator.SUBTRACT,
                  bitsBelow(2 * bit, value, calls),
                  bitsBelow(bit, value, calls)));
    }
    return calls.cast(sum, value.type());
  }

  private static Expression bitsBelow(long power, Expression value, SessionCalls calls) {
    Expression modulus = Snippets.number(power);
    return calls.arithmetic(
        Operator.MODULO,
        calls.arithmetic(
            Operator.ADD, calls.arithmetic(Operator.MODULO, calls.repeat(value), modulus), modulus),
        modulus);
  }
}
