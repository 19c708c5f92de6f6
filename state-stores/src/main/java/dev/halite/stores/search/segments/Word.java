package dev.halite.stores.search.segments;

/** A term in a field of words. */
public record Word(int field, String term) {}
