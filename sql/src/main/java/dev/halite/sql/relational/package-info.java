/**
 * A bound query as a tree of relational operators. Each row source has a number, and expressions
 * read its values through variables, so moving a node renames nothing.
 */
@NullMarked
package dev.halite.sql.relational;

import org.jspecify.annotations.NullMarked;
