/** A statement as a client sends it, and the reply. */
@NullMarked
package dev.halite.sql.requests;

import org.jspecify.annotations.NullMarked;
