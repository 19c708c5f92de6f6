/**
 * {@code _search} on the search store. A document's fields are not known in advance, so all of its
 * terms go into one text column, each prefixed with the name of its field. The store finds terms,
 * prefixes and their combinations, and scores them; for anything else it finds candidates, which
 * Lucene then checks one by one.
 */
@NullMarked
package dev.halite.documents.search;

import org.jspecify.annotations.NullMarked;
