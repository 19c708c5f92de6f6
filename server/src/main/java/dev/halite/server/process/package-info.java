/**
 * What a server process holds from the operating system: ports, its data folder, its log and its
 * own end.
 */
@NullMarked
package dev.halite.server.process;

import org.jspecify.annotations.NullMarked;
