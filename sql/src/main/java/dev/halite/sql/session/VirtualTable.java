package dev.halite.sql.session;

import dev.halite.config.values.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table whose rows are made when a statement names it. */
public record VirtualTable(
    List<String> names, List<Type> types, List<List<@Nullable Object>> rows) {}
