/**
 * The bytes of a block. Every page is read in place, without being decoded first, so a cached page
 * is as small as a stored one and a miss costs only the read. Fixed-width numbers are little-endian
 * here, since that is how packed bits are loaded.
 */
@NullMarked
package dev.halite.stores.search.pages;

import org.jspecify.annotations.NullMarked;
