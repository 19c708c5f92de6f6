package dev.halite.postgres.session;

import dev.halite.config.errors.HaliteException;
import dev.halite.config.settings.Settings;
import dev.halite.plan.backend.Backend;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.statements.Engine;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;

/**
 * What the protocol needs of its node.
 *
 * @param statements runs a statement as {@code /v1/sql} does, with its log and metrics
 * @param tokens finds a token's rights; absent if anyone who connects may do anything
 * @param incidents logs an unexpected failure, and returns what the client may be told
 */
public record NodeServices(
    Engine engine,
    Function<StatementRequest, StatementResult> statements,
    Backend backend,
    Admission admission,
    Optional<Function<String, Optional<Permissions>>> tokens,
    Function<Throwable, HaliteException> incidents,
    Settings settings,
    Clock clock) {}
