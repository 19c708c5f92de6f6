/** PostgreSQL's types, and their values in its text and binary formats. */
@NullMarked
package dev.halite.postgres.types;

import org.jspecify.annotations.NullMarked;
