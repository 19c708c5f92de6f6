/**
 * The code that a table's task runs for a document database: the compare-and-set of revisions, the
 * limits, and the functions of its indexes.
 */
@NullMarked
package dev.halite.documents.rules;

import org.jspecify.annotations.NullMarked;
