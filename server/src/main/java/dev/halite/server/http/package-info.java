/**
 * The HTTP listener and what all routes share: authentication, JSON replies and JSON errors. A
 * route needs a token unless it is marked {@code Authentication.OPEN}.
 */
@NullMarked
package dev.halite.server.http;

import org.jspecify.annotations.NullMarked;
