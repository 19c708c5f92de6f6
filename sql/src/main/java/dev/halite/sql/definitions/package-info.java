/**
 * CREATE, ALTER and DROP. Each statement is validated against the catalog and yields one catalog
 * change, so nothing is created for a definition that is refused. {@link
 * dev.halite.sql.definitions.DefinitionText} goes the other way, from a table to SQL.
 */
@NullMarked
package dev.halite.sql.definitions;

import org.jspecify.annotations.NullMarked;
