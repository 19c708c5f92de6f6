/** Frames, reads and writes the messages of version 3 of PostgreSQL's protocol. */
@NullMarked
package dev.halite.postgres.wire;

import org.jspecify.annotations.NullMarked;
