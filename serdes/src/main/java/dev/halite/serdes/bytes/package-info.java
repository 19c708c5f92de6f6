/** The parts of every stored format: variable-length numbers, tagged values and versions. */
@NullMarked
package dev.halite.serdes.bytes;

import org.jspecify.annotations.NullMarked;
