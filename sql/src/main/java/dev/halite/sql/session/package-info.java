/** What a client's connection can add to the statements that it sends. */
@NullMarked
package dev.halite.sql.session;

import org.jspecify.annotations.NullMarked;
