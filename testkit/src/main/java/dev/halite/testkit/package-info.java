/** What every kind of test needs: unused names, paths and ports, a clock, and a limit for waits. */
@NullMarked
package dev.halite.testkit;

import org.jspecify.annotations.NullMarked;
