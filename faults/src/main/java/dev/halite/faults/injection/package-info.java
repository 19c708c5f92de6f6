/** The faults. Each returns once it has removed its own cause. */
@NullMarked
package dev.halite.faults.injection;

import org.jspecify.annotations.NullMarked;
