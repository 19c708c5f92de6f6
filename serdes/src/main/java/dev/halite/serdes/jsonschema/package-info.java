/**
 * JSON with a registered JSON Schema. The schema gives fields their column types, and says what
 * Kafka Connect's encodings mean. Records are not validated against it.
 */
@NullMarked
package dev.halite.serdes.jsonschema;

import org.jspecify.annotations.NullMarked;
