/**
 * Protobuf's schemas and its binary encoding. Wire parses {@code .proto} text, protobuf-java links
 * the descriptors, and each message type is compiled into a reader that builds a tree directly.
 */
@NullMarked
package dev.halite.serdes.protobuf;

import org.jspecify.annotations.NullMarked;
