/** The normalised model of a WHERE clause, which planning prunes by and stores filter by. */
@NullMarked
package dev.halite.plan.predicates;

import org.jspecify.annotations.NullMarked;
