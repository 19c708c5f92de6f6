/**
 * Cuts the rows of a query into pages: the cursor that says where a page ended, and the rows that a
 * node keeps for later pages.
 */
@NullMarked
package dev.halite.sql.paging;

import org.jspecify.annotations.NullMarked;
