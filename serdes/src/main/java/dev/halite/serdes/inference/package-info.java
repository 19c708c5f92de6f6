/**
 * Proposes a table for a topic, from its registered schemas and a sample of its records. {@link
 * dev.halite.serdes.inference.TableInference} is the entry point. The proposal need not be
 * complete, since the source adds and widens columns as it reads on.
 */
@NullMarked
package dev.halite.serdes.inference;

import org.jspecify.annotations.NullMarked;
