/**
 * Splits a client's text into statements, parses those that concern the connection, and respells
 * the others for the engine.
 */
@NullMarked
package dev.halite.postgres.syntax;

import org.jspecify.annotations.NullMarked;
