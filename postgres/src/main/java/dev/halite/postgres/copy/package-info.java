/** Rows in the text and CSV formats of COPY. */
@NullMarked
package dev.halite.postgres.copy;

import org.jspecify.annotations.NullMarked;
