/**
 * Records in Confluent's wire format, whatever the type of their schema. A record is read by the
 * schema that wrote it, so no evolution of a subject can stop a source: the table's columns play
 * the part of the reader's schema.
 */
@NullMarked
package dev.halite.serdes.schemas;

import org.jspecify.annotations.NullMarked;
