/** Splits SQL text into statements, runs them and prints what they return. */
@NullMarked
package dev.halite.cli.script;

import org.jspecify.annotations.NullMarked;
