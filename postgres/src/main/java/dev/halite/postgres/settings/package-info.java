/** What SET and SHOW see. */
@NullMarked
package dev.halite.postgres.settings;

import org.jspecify.annotations.NullMarked;
