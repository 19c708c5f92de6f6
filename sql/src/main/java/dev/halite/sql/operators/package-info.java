/**
 * Runs a plan on the asking node. Each variable has a register, and a step gives a row by setting
 * registers and calling the step above it, so a row is copied only where a step has to keep it. The
 * leaves are queries on single tables, which the partitions answer.
 */
@NullMarked
package dev.halite.sql.operators;

import org.jspecify.annotations.NullMarked;
