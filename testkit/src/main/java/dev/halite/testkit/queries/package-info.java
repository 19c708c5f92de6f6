/** Seeded tables and queries, to compare Halite with another database. */
@NullMarked
package dev.halite.testkit.queries;

import org.jspecify.annotations.NullMarked;
