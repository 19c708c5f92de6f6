package dev.halite.postgres.session;

import dev.halite.config.catalog.Table;
import dev.halite.plan.backend.Writes;
import dev.halite.postgres.catalog.SystemCatalog;
import dev.halite.postgres.dialect.PostgresDialect;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The dialect of one statement, with the part that its transaction takes in it. */
final class StatementDialect extends PostgresDialect {
  private Consumer<Table> beforeReading = table -> {};
  private @Nullable Writes writes;

  StatementDialect(SystemCatalog catalog, ZoneId zone) {
    super(catalog, zone);
  }

  void guardReads(Consumer<Table> guard) {
    beforeReading = guard;
  }

  void writeTo(Writes target) {
    writes = target;
  }

  @Override
  public void beforeReading(Table table) {
    beforeReading.accept(table);
  }

  @Override
  public Writes writes(Writes direct) {
    return writes == null ? direct : writes;
  }
}
