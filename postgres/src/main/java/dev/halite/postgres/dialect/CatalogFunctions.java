package dev.halite.postgres.dialect;

import static dev.halite.postgres.dialect.Snippets.number;
import static dev.halite.postgres.dialect.Snippets.text;
import static java.util.Objects.requireNonNull;

import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Expressions;
import dev.halite.plan.expressions.Operator;
import dev.halite.postgres.catalog.PgRelation;
import dev.halite.postgres.catalog.SystemCatalog;
import dev.halite.postgres.types.PgType;
import dev.halite.sql.parsing.Names;
import dev.halite.sql.session.SessionCalls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The functions that take or give an OID. */
record CatalogFunctions(SystemCatalog catalog, SessionCalls calls) {
  private static final long OWNER_OID = 10;
  private static final long UTF8_NUMBER = 6;

  /** More than an index has columns, so that an OID and a column make one number. */
  private static final long COLUMNS_PER_INDEX = 1 << 16;

  @Nullable Expression bind(Arguments arguments) {
    return switch (arguments.function()) {
      case "FORMAT_TYPE" -> formatType(arguments.count(2, 2).get(0), arguments.get(1));
      case "PG_TYPEOF" ->
          new Literal((long) PgType.of(arguments.only().type()).oid(), PgType.REGTYPE.type());
      case "PG_GET_USERBYID" ->
          lookUp(arguments.only(), Map.of(OWNER_OID, catalog.viewer().user()));
      case "PG_ENCODING_TO_CHAR" -> lookUp(arguments.only(), Map.of(UTF8_NUMBER, "UTF8"));
      case "PG_GET_INDEXDEF" -> indexDefinition(arguments.count(1, 3));
      case "PG_GET_CONSTRAINTDEF" ->
          lookUp(
              arguments.count(1, 2).get(0),
              texts(PgRelation::isPrimaryKey, key -> "PRIMARY KEY (" + key.columnList() + ")"));
      case "PG_GET_VIEWDEF" ->
          lookUp(
              relation(arguments.count(1, 2).get(0)),
              texts(relation -> relation.kind() == PgRelation.VIEW, PgRelation::definition));
      case "PG_TABLE_IS_VISIBLE" ->
          Expressions.not(
              calls.in(
                  arguments.only(),
                  catalog.relations().stream()
                      .filter(relation -> !relation.schema().isOnSearchPath())
                      .<Expression>map(relation -> number(relation.oid()))
                      .toList()));
      case "PG_TYPE_IS_VISIBLE", "PG_FUNCTION_IS_VISIBLE", "PG_COLLATION_IS_VISIBLE" ->
          calls.compare(Operator.GREATER, arguments.only(), number(0));
      case "PG_RELATION_IS_PUBLISHABLE" -> calls.in(arguments.only(), List.of());
      case "TO_REGCLASS" -> oidOrNull(PgType.REGCLASS, arguments);
      case "TO_REGTYPE" -> oidOrNull(PgType.REGTYPE, arguments);
      case "QUOTE_IDENT" -> quoted(arguments.only());
      // Halite has no comments, defaults, sequences, triggers, rules or stored functions, and no
      // node knows a table's size.
      case "OBJ_DESCRIPTION",
          "COL_DESCRIPTION",
          "SHOBJ_DESCRIPTION",
          "PG_GET_EXPR",
          "PG_GET_SERIAL_SEQUENCE",
          "PG_GET_PARTKEYDEF",
          "PG_GET_TRIGGERDEF",
          "PG_GET_RULEDEF",
          "PG_GET_STATISTICSOBJDEF_COLUMNS",
          "PG_GET_FUNCTION_RESULT",
          "PG_GET_FUNCTION_ARGUMENTS" ->
          unknown(arguments, Type.VARCHAR);
      case "PG_TABLE_SIZE", "PG_RELATION_SIZE", "PG_TOTAL_RELATION_SIZE", "PG_DATABASE_SIZE" ->
          unknown(arguments, Type.BIGINT);
      case "PG_SIZE_PRETTY" -> prettySize(arguments.only());
      default -> null;
    };
  }

  private Expression formatType(Expression oid, Expression modifier) {
    Expression size = calls.arithmetic(Operator.SUBTRACT, modifier, number(PgType.MODIFIER_OFFSET));
    Literal perDigit = number(1 << Short.SIZE);
    Expression digits =
        Snippets.joined(
            calls,
            text("("),
            calls.arithmetic(Operator.DIVIDE, calls.repeat(size), perDigit),
            text(","),
            calls.arithmetic(Operator.MODULO, calls.repeat(size), perDigit),
            text(")"));
    Expression sized = calls.compare(Operator.GREATER, calls.repeat(size), number(0));
    Expression suffix =
        calls.choice(
            List.of(
                Expressions.and(
                    List.of(
                        calls.repeat(sized),
                        calls.compare(
                            Operator.EQUAL, calls.repeat(oid), number(PgType.NUMERIC.oid())))),
                sized),
            List.of(digits, Snippets.joined(calls, text("("), size, text(")")), text("")));
    return Snippets.joined(calls, lookUp(oid, catalog.namesOf(PgType.REGTYPE)), suffix);
  }

  /** Column 0 is the whole definition. */
  private Expression indexDefinition(Arguments arguments) {
    if (arguments.values().size() == 1
        || (arguments.get(1) instanceof Literal column && Objects.equals(column.value(), 0L))) {
      return lookUp(
          arguments.get(0), texts(relation -> relation.index() != null, PgRelation::definition));
    }
    Map<Long, String> columns = new LinkedHashMap<>();
    for (PgRelation index : catalog.relations()) {
      for (int column = 0; index.index() != null && column <= index.columns().size(); column++) {
        columns.put(
            index.oid() * COLUMNS_PER_INDEX + column,
            column == 0
                ? requireNonNull(index.definition())
                : Names.quoted(index.columns().get(column - 1).name()));
      }
    }
    return lookUp(
        calls.arithmetic(
            Operator.ADD,
            calls.arithmetic(Operator.MULTIPLY, arguments.get(0), number(COLUMNS_PER_INDEX)),
            arguments.get(1)),
        columns);
  }

  private Expression oidOrNull(PgType type, Arguments arguments) {
    return new Literal(
        arguments.count(1, 1).constant(0, Type.VARCHAR) instanceof String name
            ? catalog.find(type, name).orElse(null)
            : null,
        type.type());
  }

  private Expression quoted(Expression name) {
    return calls.choice(
        List.of(calls.function("REGEXP_LIKE", calls.repeat(name), text("^[a-z_][a-z0-9_]*$"))),
        List.of(
            calls.repeat(name),
            Snippets.joined(
                calls,
                text("\""),
                calls.function("REPLACE", name, text("\""), text("\"\"")),
                text("\""))));
  }

  /** Each unit is used until the number would have five digits. */
  private Expression prettySize(Expression bytes) {
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    long unit = 1;
    for (String name : List.of("bytes", "kB", "MB", "GB", "TB")) {
      Expression count =
          calls.arithmetic(
              Operator.DIVIDE,
              calls.arithmetic(Operator.ADD, calls.repeat(bytes), number(unit / 2)),
              number(unit));
      conditions.add(calls.compare(Operator.LESS, calls.repeat(count), number(10 << 10)));
      results.add(Snippets.joined(calls, count, text(" " + name)));
      unit <<= 10;
    }
    return calls.choice(conditions.subList(0, conditions.size() - 1), results);
  }

  private Expression relation(Expression value) {
    String name = Snippets.constantText(value);
    return name == null ? value : number(catalog.oidOf(PgType.REGCLASS, name));
  }

  private static Expression unknown(Arguments arguments, Type type) {
    arguments.count(1, 3);
    return new Literal(null, type);
  }

  private Map<Long, String> texts(
      Predicate<PgRelation> test, Function<PgRelation, @Nullable String> textOf) {
    Map<Long, String> texts = new LinkedHashMap<>();
    catalog.relations().stream()
        .filter(test)
        .forEach(relation -> texts.compute(relation.oid(), (oid, none) -> textOf.apply(relation)));
    return texts;
  }

  private Expression lookUp(Expression key, Map<Long, String> texts) {
    return Snippets.lookUp(key, texts, Snippets.NO_TEXT, calls);
  }
}
