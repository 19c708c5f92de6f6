/**
 * Reads CSV, JSON and Avro files as a stream of rows in bounded memory, with nothing converted yet.
 */
@NullMarked
package dev.halite.cli.files;

import org.jspecify.annotations.NullMarked;
