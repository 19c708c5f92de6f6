/**
 * Sealed segments in RocksDB. A field has a directory and up to three kinds of page: its distinct
 * values in order; the id of each entry's value, which is its place in that order, from 1; and, if
 * values repeat, the posting list of each. Pages are read through the node's cache.
 */
@NullMarked
package dev.halite.stores.search.blocks;

import org.jspecify.annotations.NullMarked;
