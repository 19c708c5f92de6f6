package dev.halite.stores.logged;

import org.jspecify.annotations.Nullable;

/** A key and its new value; null removes it. */
public record KeyValueChange(byte[] key, byte @Nullable [] value) {}
