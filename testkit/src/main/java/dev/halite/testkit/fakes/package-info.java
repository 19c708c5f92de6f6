/** Stand-ins for a node, for the tests of programs that talk HTTP to one. */
@NullMarked
package dev.halite.testkit.fakes;

import org.jspecify.annotations.NullMarked;
