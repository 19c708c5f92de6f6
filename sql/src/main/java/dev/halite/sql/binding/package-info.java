/**
 * From syntax trees to typed expressions and queries. {@link dev.halite.sql.binding.Binder} is the
 * entry point.
 *
 * <p>Binding resolves names, checks types and computes whatever is constant. A constant that is
 * compared with a column takes the column's class where it can, and is put on the right, so that
 * the planner finds {@code column > literal} however the user wrote it.
 */
@NullMarked
package dev.halite.sql.binding;

import org.jspecify.annotations.NullMarked;
