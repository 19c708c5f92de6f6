/**
 * From SQL text to a syntax tree, and from the tree's leaves to values and types. {@link
 * dev.halite.sql.parsing.ParsedStatement#of} is the entry point. No other package sees ANTLR or the
 * grammar.
 */
@NullMarked
package dev.halite.sql.parsing;

import org.jspecify.annotations.NullMarked;
