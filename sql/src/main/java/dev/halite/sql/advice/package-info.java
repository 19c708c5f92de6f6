/** ADVISE: judges a partition key by the rows that a table holds, and sizes partitions. */
@NullMarked
package dev.halite.sql.advice;

import org.jspecify.annotations.NullMarked;
