package dev.halite.cli.script;

/** One statement without its semicolon, and where it starts in its script, counted from 1. */
public record ScriptStatement(String text, int line, int column) {}
