/** PostgreSQL's templates, which write numbers and times as text and read times from it. */
@NullMarked
package dev.halite.plan.templates;

import org.jspecify.annotations.NullMarked;
