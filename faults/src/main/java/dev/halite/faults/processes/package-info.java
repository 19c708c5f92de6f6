/** The brokers and the nodes, as child processes on loopback, and what can be done to them. */
@NullMarked
package dev.halite.faults.processes;

import org.jspecify.annotations.NullMarked;
