/**
 * Writes a backup into a folder, checks it, and restores it. The rows and definitions in the files
 * are opaque here; only a node decodes them.
 */
@NullMarked
package dev.halite.cli.backup;

import org.jspecify.annotations.NullMarked;
