package dev.halite.postgres.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.halite.config.values.Coercion;
import dev.halite.postgres.settings.RuntimeParameter;
import dev.halite.postgres.syntax.ClientStatement;
import dev.halite.postgres.syntax.EngineSql;
import dev.halite.postgres.types.BinaryFormat;
import dev.halite.postgres.types.PgType;
import dev.halite.postgres.types.TextFormat;
import dev.halite.postgres.wire.MessageWriter;
import dev.halite.sql.requests.StatementResult;
import dev.halite.sql.requests.StatementResult.Heading;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows to the client, holding one page at a time. */
record RowSender(EngineRequests engine, ServerMessages reply) {
  /** Sends at most {@code most} rows as the result of a statement, and returns their number. */
  long sendRows(Portal portal, EngineSql sql, long most) {
    MessageWriter out = reply.out();
    TextFormat format = portal.dialect.format();
    return send(
        portal,
        sql,
        most,
        columns -> reply.rowDescription(columns, portal.binary),
        (row, types) -> {
          out.begin('D').int16(types.length);
          for (int i = 0; i < types.length; i++) {
            Object value = row.get(i);
            out.value(
                value == null
                    ? null
                    : portal.binary.test(i)
                        ? BinaryFormat.encode(value, types[i])
                        : format.print(value, types[i]).getBytes(UTF_8));
          }
          out.end();
        });
  }

  /** Sends all rows as the data of a COPY, and returns their number. */
  long sendCopy(Portal portal, ClientStatement.CopyOut copy) {
    TextFormat format = portal.dialect.format();
    Consumer<List<? extends @Nullable String>> lines =
        values -> {
          copy.format().write(values, reply.out().begin('d'));
          reply.out().end();
        };
    portal.columns = null;
    long count =
        send(
            portal,
            copy.query(),
            Long.MAX_VALUE,
            columns -> {
              reply.copyResponse('H', columns.size());
              if (copy.format().header()) {
                lines.accept(Lists.transform(columns, Heading::name));
              }
            },
            (row, types) -> {
              List<@Nullable String> texts = new ArrayList<>(types.length);
              for (int i = 0; i < types.length; i++) {
                Object value = row.get(i);
                texts.add(value == null ? null : format.print(value, types[i]));
              }
              lines.accept(texts);
            });
    reply.out().empty('c');
    return count;
  }

  void warn(String state, String message) {
    if (!engine
        .transaction()
        .settings()
        .get(RuntimeParameter.CLIENT_MIN_MESSAGES)
        .equals("error")) {
      reply.warning(state, message);
    }
  }

  private long send(
      Portal portal,
      EngineSql sql,
      long most,
      Consumer<List<Heading>> describer,
      BiConsumer<List<@Nullable Object>, PgType[]> sender) {
    long count = 0;
    Set<String> warned = new HashSet<>();
    do {
      // Rows that are held after the first page are not the query's to see.
      portal.dialect.guardReads(
          portal.cursor == null ? engine.transaction()::beforeUsing : table -> {});
      StatementResult result =
          engine.execute(
              sql,
              portal.parameters,
              portal.dialect,
              Ints.saturatedCast(most - count),
              portal.cursor,
              page -> {
                for (StatementResult.Warning warning : page.warnings()) {
                  if (warned.add(warning.code())) {
                    warn("01000", warning.code() + ": " + warning.message());
                  }
                }
                if (portal.columns == null) {
                  portal.columns = PreparedQuery.checked(page.columns());
                  describer.accept(portal.columns);
                }
                PgType[] types = typesOf(portal.columns);
                UnaryOperator<List<@Nullable Object>> fitted =
                    fitting(page.columns(), portal.columns);
                page.rows().forEach(row -> sender.accept(fitted.apply(row), types));
              });
      portal.cursor = result.cursor();
      count += result.rows().size();
    } while (portal.cursor != null && count < most);
    return count;
  }

  /**
   * A table may gain or widen a column between two pages, and a parameter's value may narrow a
   * type.
   */
  private static UnaryOperator<List<@Nullable Object>> fitting(
      List<Heading> actual, List<Heading> described) {
    if (actual.equals(described)) {
      return row -> row;
    }
    List<String> names = Lists.transform(actual, Heading::name);
    boolean inPlace = names.equals(Lists.transform(described, Heading::name));
    int[] positions =
        IntStream.range(0, described.size())
            .map(i -> inPlace ? i : names.indexOf(described.get(i).name()))
            .toArray();
    if (Ints.contains(positions, -1)) {
      throw PreparedQuery.changedColumns();
    }
    return row -> {
      List<@Nullable Object> values = new ArrayList<>(positions.length);
      for (int position : positions) {
        values.add(
            Coercion.toType(
                row.get(position), PgType.of(described.get(values.size()).type()).type()));
      }
      return values;
    };
  }

  private static PgType[] typesOf(List<Heading> columns) {
    PgType[] types = new PgType[columns.size()];
    for (int i = 0; i < types.length; i++) {
      types[i] = PgType.of(columns.get(i).type());
    }
    return types;
  }
}
