/**
 * CHECK TABLE: compares each index with the rows by digests, so that little but the differences
 * leaves a partition.
 */
@NullMarked
package dev.halite.sql.checking;

import org.jspecify.annotations.NullMarked;
