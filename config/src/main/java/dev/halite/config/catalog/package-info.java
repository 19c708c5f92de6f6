/** Tables and their catalog. Every definition is immutable; a change yields the next catalog. */
@NullMarked
package dev.halite.config.catalog;

import org.jspecify.annotations.NullMarked;
