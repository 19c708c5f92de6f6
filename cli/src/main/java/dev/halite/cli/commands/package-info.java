/**
 * The commands that talk to a running node: {@code sql}, {@code load}, {@code export}, {@code
 * backup} and {@code restore}. They load no Kafka classes.
 */
@NullMarked
package dev.halite.cli.commands;

import org.jspecify.annotations.NullMarked;
