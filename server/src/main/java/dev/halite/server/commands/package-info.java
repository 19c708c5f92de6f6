/**
 * The command line. These classes are loaded for every command, so they only parse arguments, and
 * leave Kafka, RocksDB and Jetty to other packages.
 */
@NullMarked
package dev.halite.server.commands;

import org.jspecify.annotations.NullMarked;
