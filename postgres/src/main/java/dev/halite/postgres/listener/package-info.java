/** Serves the protocol on a Jetty connector, beside HTTP. */
@NullMarked
package dev.halite.postgres.listener;

import org.jspecify.annotations.NullMarked;
