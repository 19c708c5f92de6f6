/**
 * The syntax tree: a statement as immutable records, with names that are not yet resolved. {@link
 * dev.halite.sql.tree.Statement} is the root.
 *
 * <p>A tree depends on the statement's text alone. The tree also holds what the grammar accepts
 * only to explain it, such as a clause that is given twice: the code that runs a statement refuses
 * that.
 */
@NullMarked
package dev.halite.sql.tree;

import org.jspecify.annotations.NullMarked;
