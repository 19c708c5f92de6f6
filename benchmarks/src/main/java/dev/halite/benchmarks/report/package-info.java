/** The measures, the figures that a run collects, and their output as Markdown, JSON and SVG. */
@NullMarked
package dev.halite.benchmarks.report;

import org.jspecify.annotations.NullMarked;
