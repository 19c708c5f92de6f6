package dev.halite.sql.planning;

import dev.halite.sql.requests.StatementResult;
import java.util.List;
import java.util.Map;

/**
 * The path that a query takes.
 *
 * @param unusedIndexes for each other index that was considered, why it is not read
 */
public record Plan(
    AccessPath path, List<StatementResult.Warning> warnings, Map<String, String> unusedIndexes) {}
