package dev.halite.plan.expressions;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Field;
import dev.halite.config.limits.Budget;
import dev.halite.config.values.Type;
import dev.halite.plan.text.SearchText;
import dev.halite.plan.text.TextColumn;
import dev.halite.plan.text.TextSearch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression whose names are resolved and whose types are checked. Parameters and {@code NOW()}
 * have become literals, so it gives the same value on any node at any time.
 */
public sealed interface Expression {
  Literal TRUE = new Literal(true, Type.BOOLEAN);

  Type type();

  /** A leaf whose value comes from outside, through {@link Inputs}. */
  sealed interface Input extends Expression {}

  @JsonTypeName("Literal")
  record Literal(@JsonProperty("value") @Nullable Object value, @JsonProperty("type") Type type)
      implements Expression {}

  /** A field of the current row. */
  @JsonTypeName("Reference")
  record Reference(@JsonProperty("field") Field field, @JsonProperty("type") Type type)
      implements Input {
    public static Reference to(Field field, Table table) {
      return new Reference(field, table.typeOf(field));
    }
  }

  /** A position in a computed row. A group's row holds its keys, then its aggregates. */
  @JsonTypeName("Slot")
  record Slot(@JsonProperty("position") int position, @JsonProperty("type") Type type)
      implements Input {}

  /**
   * The BM25 score of the current row, 0 where it does not match. Only a search index has scores.
   */
  @JsonTypeName("Score")
  record Score(@JsonProperty("match") Match match) implements Input {
    @Override
    public Type type() {
      return Type.DOUBLE;
    }
  }

  /**
   * {@code MATCH(columns) AGAINST(search)}: never NULL, and false where the texts are NULL. It can
   * be evaluated from the texts alone, without an index.
   */
  @JsonTypeName("Match")
  record Match(
      @JsonProperty("columns") List<TextColumn> columns, @JsonProperty("text") SearchText text)
      implements Expression {
    /** Also reads a stored mutation of release 0.1, whose search had one field and no options. */
    @JsonCreator
    static Match stored(
        @JsonProperty("columns") @Nullable List<TextColumn> columns,
        @JsonProperty("text") @Nullable SearchText text,
        @JsonProperty("field") Field field,
        @JsonProperty("analyzer") String analyzer,
        @JsonProperty("search") String search) {
      return columns != null && text != null
          ? new Match(columns, text)
          : unfolded(field, analyzer, search);
    }

    /** A search without options, in an index of the first format. */
    public static Match unfolded(Field field, String analyzer, String search) {
      return new Match(
          List.of(new TextColumn(field, List.of(), analyzer, false, 1)), SearchText.of(search));
    }

    public List<Field> fields() {
      return columns.stream().map(TextColumn::field).distinct().toList();
    }

    public TextSearch parse(Budget budget) {
      return TextSearch.of(columns.stream().map(TextColumn::textAnalyzer).toList(), text, budget);
    }

    @Override
    public Type type() {
      return Type.BOOLEAN;
    }
  }

  /** An operator or a function, applied. */
  @JsonTypeName("Call")
  record Call(
      @JsonProperty("operator") Operator operator,
      @JsonProperty("arguments") List<Expression> arguments,
      @JsonProperty("type") Type type)
      implements Expression {}

  /**
   * A value of one of the row sources that a query combines: a table, or the rows that a step
   * computes. Only the asking node sees variables.
   *
   * @param source the source's number in its statement
   * @param value a reference, a score or a match for a table, and a slot for any other source
   */
  record Variable(int source, Expression value) implements Input {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /**
   * The result of a subquery. Only the asking node sees these.
   *
   * @param id the subquery's number in its statement
   * @param arguments all that the result depends on in the enclosing query
   */
  record Subquery(int id, List<Expression> arguments, Type type) implements Input {}
}
