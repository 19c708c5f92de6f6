/**
 * Loads files into a table.
 *
 * <p>{@link dev.halite.cli.load.Loader} streams each row through a {@code RowConverter} to an
 * {@code Uploader}. A {@code FileProfiler} makes a separate pass over all the files. It runs first
 * when a table is to be created, and otherwise only on meeting a value such as {@code 01/02/2024}
 * or {@code 1.234}, whose reading the other values may settle.
 */
@NullMarked
package dev.halite.cli.load;

import org.jspecify.annotations.NullMarked;
