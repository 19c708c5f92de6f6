package dev.halite.sql.parsing;

import dev.halite.config.errors.HaliteException;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Ties errors and headings to their place in the statement. */
public final class Positions {
  private Positions() {}

  /** The error at the start of a node, unless it already has a position. */
  public static HaliteException at(ParserRuleContext node, HaliteException error) {
    return at(node.getStart(), error);
  }

  public static HaliteException at(Token token, HaliteException error) {
    return error.at(token.getLine(), token.getCharPositionInLine() + 1);
  }

  /** Does some work for a node, and gives any error that lacks a position that of the node. */
  public static <T extends @Nullable Object> T within(ParserRuleContext node, Supplier<T> work) {
    try {
      return work.get();
    } catch (HaliteException error) {
      throw at(node, error);
    }
  }

  /** A node as the user typed it. */
  public static String textOf(ParserRuleContext node) {
    return node.getStart()
        .getInputStream()
        .getText(Interval.of(node.getStart().getStartIndex(), node.getStop().getStopIndex()));
  }
}
