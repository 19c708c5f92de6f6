/** DESCRIBE, SHOW, CHECK and ADVISE: the statements that report without changing anything. */
@NullMarked
package dev.halite.sql.inspection;

import org.jspecify.annotations.NullMarked;
