/** One client's conversation, from its login to its last statement. */
@NullMarked
package dev.halite.postgres.session;

import org.jspecify.annotations.NullMarked;
