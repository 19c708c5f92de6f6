/**
 * From SQL text to a parse tree, and from its leaves to names, values and types. {@link
 * dev.halite.sql.parsing.ParsedStatement#of} is the way in.
 */
@NullMarked
package dev.halite.sql.parsing;

import org.jspecify.annotations.NullMarked;
