package dev.halite.sql.planning;

import dev.halite.sql.requests.SqlResult;
import java.util.List;
import java.util.Map;

/**
 * The path that a query takes.
 *
 * @param passedOver for each other index that was considered, why it is not read
 */
public record Plan(
    AccessPath path, List<SqlResult.Warning> warnings, Map<String, String> passedOver) {}
