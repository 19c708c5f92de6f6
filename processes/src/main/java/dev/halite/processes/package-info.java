/**
 * Programs as child processes. {@link dev.halite.processes.Commands} says what to run, and a {@link
 * dev.halite.processes.Child} runs it, logs it and ends it.
 */
@NullMarked
package dev.halite.processes;

import org.jspecify.annotations.NullMarked;
