/** Indexes as users declare them: sorted or search, and partitioned by hash, salt and time. */
@NullMarked
package dev.halite.config.indexes;

import org.jspecify.annotations.NullMarked;
