/** Typed expressions, and their evaluation by three-valued logic. */
@NullMarked
package dev.halite.plan.expressions;

import org.jspecify.annotations.NullMarked;
