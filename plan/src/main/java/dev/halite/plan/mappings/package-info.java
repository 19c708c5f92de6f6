/** How a source computes a row from an event. */
@NullMarked
package dev.halite.plan.mappings;

import org.jspecify.annotations.NullMarked;
