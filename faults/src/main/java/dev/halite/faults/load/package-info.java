/** The table that a run works on, the clients that write and read it, and its checks. */
@NullMarked
package dev.halite.faults.load;

import org.jspecify.annotations.NullMarked;
