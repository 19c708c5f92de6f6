/** Trust in privately signed certificates, for the client and for nodes that call each other. */
@NullMarked
package dev.halite.connectors.tls;

import org.jspecify.annotations.NullMarked;
