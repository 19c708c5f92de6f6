/**
 * Users' JavaScript, run by Rhino in a small JVM of its own. Rhino can count steps, but one call of
 * a built-in function can fill a heap or spin for hours, and only a process can be stopped whatever
 * it does. {@link dev.halite.documents.scripts.Scripts} is the node's side, and {@link
 * dev.halite.documents.scripts.Worker} runs in the other process.
 */
@NullMarked
package dev.halite.documents.scripts;

import org.jspecify.annotations.NullMarked;
