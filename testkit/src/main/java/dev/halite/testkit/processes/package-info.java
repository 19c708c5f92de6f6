/**
 * Programs as child processes. {@link dev.halite.testkit.processes.Commands} says what to run, and
 * a {@link dev.halite.testkit.processes.Child} runs it, logs it and ends it. A {@link
 * dev.halite.testkit.processes.Relay} can stand between two of them.
 */
@NullMarked
package dev.halite.testkit.processes;

import org.jspecify.annotations.NullMarked;
