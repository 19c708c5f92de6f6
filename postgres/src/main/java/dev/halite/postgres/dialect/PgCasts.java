package dev.halite.postgres.dialect;

import static dev.halite.postgres.dialect.Snippets.number;
import static dev.halite.postgres.dialect.Snippets.text;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Expression.Literal;
import dev.halite.plan.expressions.Operator;
import dev.halite.postgres.types.PgType;
import dev.halite.postgres.types.TextFormat;
import dev.halite.sql.parsing.TypeNames;
import dev.halite.sql.session.SessionCalls;
import dev.halite.sql.tree.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Casts from and to the types that only this protocol has: identifiers, names and arrays. */
record PgCasts(TextFormat format, SessionCalls calls) {
  @Nullable Expression bind(Expression value, DataType written) {
    PgType target = targetOf(written);
    PgType source = PgType.of(value.type());
    boolean own = source.isNamedIdentifier() || source.element() != null;
    if (target == null) {
      Type type = TypeNames.ofValue(written);
      return own && type.kind() == Type.Kind.VARCHAR
          ? calls.cast(printed(value, source), type)
          : null;
    } else if (target.type().equals(Type.VARCHAR)) {
      return own ? printed(value, source) : calls.cast(value, Type.VARCHAR);
    }
    calls.expect(value, target.isNamedIdentifier() ? Type.VARCHAR : target.type());
    return convert(value, target);
  }

  /** Converts to an identifier or an array. Text is read in PostgreSQL's format. */
  Expression convert(Expression value, PgType target) {
    if (value instanceof Literal literal
        && (literal.value() == null || literal.value() instanceof String)) {
      return new Literal(
          literal.value() instanceof String text ? format.parse(text, target) : null,
          target.type());
    } else if (value.type().kind() != Type.Kind.VARCHAR || target.is(PgType.OID)) {
      return calls.cast(value, target.type());
    } else if (target.element() != null) {
      throw SqlState.FEATURE_NOT_SUPPORTED.error(
          "Only constant text can be cast to an array. Use STRING_TO_ARRAY.");
    }
    Expression name =
        calls.function(
            "LOWER",
            calls.function(
                "REGEXP_REPLACE", value, text("^(public|pg_catalog)\\.|\""), text(""), text("g")));
    List<Expression> conditions = new ArrayList<>();
    List<Expression> oids = new ArrayList<>();
    format
        .names()
        .namesOf(target)
        .forEach(
            (oid, known) -> {
              conditions.add(
                  calls.compare(
                      Operator.EQUAL,
                      calls.repeat(name),
                      text(known.replace("\"", "").toLowerCase(Locale.ROOT))));
              oids.add(number(oid));
            });
    oids.add(new Literal(null, Type.BIGINT));
    return calls.cast(calls.choice(conditions, oids), target.type());
  }

  private Expression printed(Expression value, PgType type) {
    if (value instanceof Literal literal) {
      return text(literal.value() == null ? null : format.print(literal.value(), type));
    } else if (type.isNamedIdentifier()) {
      return Snippets.lookUp(
          value, format.names().namesOf(type), calls.cast(value, Type.VARCHAR), calls);
    } else if (type.isVector()) {
      return calls.function("ARRAY_TO_STRING", value, text(" "));
    }
    throw SqlState.FEATURE_NOT_SUPPORTED.error(
        "Only a constant array can be cast to text. Use ARRAY_TO_STRING.");
  }

  /** Null for a type that the engine knows. */
  private static @Nullable PgType targetOf(DataType written) {
    String spelling = written.spelling();
    String name = spelling.replace("\"", "");
    if (spelling.endsWith("[]")) {
      String element = name.substring(0, name.length() - "[]".length());
      return PgType.named(element)
          .orElseGet(() -> PgType.of(TypeNames.ofValue(new DataType(written.span(), element))))
          .array();
    }
    return PgType.named(name)
        .filter(
            type ->
                type.isIdentifier()
                    || type.isVector()
                    || type.is(PgType.NAME)
                    || (type.is(PgType.BPCHAR) && name.equalsIgnoreCase(type.name()))
                    || spelling.equals("\"char\""))
        .orElse(null);
  }
}
