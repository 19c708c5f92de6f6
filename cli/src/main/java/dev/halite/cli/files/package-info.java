/** Reads CSV, JSON and Avro files as a stream of unconverted rows, in bounded memory. */
@NullMarked
package dev.halite.cli.files;

import org.jspecify.annotations.NullMarked;
