package dev.halite.sql.requests;

import dev.halite.config.limits.Deadline;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.plan.backend.Writes;
import dev.halite.sql.session.SqlSession;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One statement, with the fields of {@code POST /v1/sql}.
 *
 * @param params JSON scalars as Boolean, Long, BigDecimal, String or null; objects and arrays as
 *     JsonText; a value whose type is known as a Literal
 * @param deadline from timeoutMs or the scope's default
 * @param maxBytes the memory that the query may hold
 */
public record StatementRequest(
    String sql,
    List<@Nullable Object> params,
    String database,
    boolean fresh,
    Writes.Ack ack,
    @Nullable String requestId,
    int pageSize,
    @Nullable String cursor,
    Scope scope,
    boolean allowStale,
    Deadline deadline,
    long maxBytes,
    Permissions permissions,
    SqlSession session,
    CountRequest counts) {

  /** A request outside any session, for rows alone. */
  public StatementRequest(
      String sql,
      List<@Nullable Object> params,
      String database,
      boolean fresh,
      Writes.Ack ack,
      @Nullable String requestId,
      int pageSize,
      @Nullable String cursor,
      Scope scope,
      boolean allowStale,
      Deadline deadline,
      long maxBytes,
      Permissions permissions) {
    this(
        sql,
        params,
        database,
        fresh,
        ack,
        requestId,
        pageSize,
        cursor,
        scope,
        allowStale,
        deadline,
        maxBytes,
        permissions,
        SqlSession.NONE,
        CountRequest.NONE);
  }

  /** The same request, with its memory taken from another account. */
  public StatementRequest with(MemoryAccount memory) {
    return new StatementRequest(
        sql,
        params,
        database,
        fresh,
        ack,
        requestId,
        pageSize,
        cursor,
        scope,
        allowStale,
        deadline.with(memory),
        maxBytes,
        permissions,
        session,
        counts);
  }

  public StatementRequest with(CountRequest wanted) {
    return new StatementRequest(
        sql,
        params,
        database,
        fresh,
        ack,
        requestId,
        pageSize,
        cursor,
        scope,
        allowStale,
        deadline,
        maxBytes,
        permissions,
        session,
        wanted);
  }

  /** How many partitions a query may read. */
  public enum Scope {
    GLOBAL,
    PARTITION
  }
}
