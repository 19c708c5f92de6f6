/** Text search: analyzers, which turn text into terms, and the syntax of MATCH. */
@NullMarked
package dev.halite.plan.text;

import org.jspecify.annotations.NullMarked;
