/**
 * Writes a backup into a folder, checks it, and sends it back. It knows the files; what rows and
 * definitions look like inside them only a node knows.
 */
@NullMarked
package dev.halite.cli.backup;

import org.jspecify.annotations.NullMarked;
