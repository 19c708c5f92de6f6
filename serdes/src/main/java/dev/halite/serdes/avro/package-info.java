/** Avro's schemas and its binary encoding. */
@NullMarked
package dev.halite.serdes.avro;

import org.jspecify.annotations.NullMarked;
