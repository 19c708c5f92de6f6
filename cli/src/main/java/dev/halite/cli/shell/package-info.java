/**
 * The interactive {@code halite sql}: JLine edits, remembers and completes; a statement runs as it
 * does in a script.
 */
@NullMarked
package dev.halite.cli.shell;

import org.jspecify.annotations.NullMarked;
