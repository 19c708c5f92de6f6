/**
 * The types that the whole document API shares: documents, their ids, revisions and edits; JSON and
 * its order; and a request's parameters, bookmarks and errors.
 */
@NullMarked
package dev.halite.documents.model;

import org.jspecify.annotations.NullMarked;
