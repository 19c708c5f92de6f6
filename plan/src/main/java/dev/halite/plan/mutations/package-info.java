/** Changes to rows, as they travel to the table's task, which alone decides their outcome. */
@NullMarked
package dev.halite.plan.mutations;

import org.jspecify.annotations.NullMarked;
