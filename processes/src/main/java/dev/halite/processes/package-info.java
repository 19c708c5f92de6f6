/**
 * Programs as child processes. {@link dev.halite.processes.Commands} says what to run, and a {@link
 * dev.halite.processes.Child} runs it, logs it and ends it. A {@link dev.halite.processes.Relay}
 * can stand between two of them.
 */
@NullMarked
package dev.halite.processes;

import org.jspecify.annotations.NullMarked;
