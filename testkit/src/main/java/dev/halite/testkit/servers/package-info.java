/** Other makers' servers, as child processes. */
@NullMarked
package dev.halite.testkit.servers;

import org.jspecify.annotations.NullMarked;
