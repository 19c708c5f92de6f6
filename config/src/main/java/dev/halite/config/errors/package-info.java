/** Errors that users see: a code, and a message that names the object, cause and remedy. */
@NullMarked
package dev.halite.config.errors;

import org.jspecify.annotations.NullMarked;
