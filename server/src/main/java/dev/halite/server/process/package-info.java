/** A server process's ports, data folder, logging and shutdown. */
@NullMarked
package dev.halite.server.process;

import org.jspecify.annotations.NullMarked;
