package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.config.values.Type;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.CreateSource;
import dev.halite.sql.tree.DefinitionStatement.DropSource;
import dev.halite.sql.tree.SourceAction.SetSourceOptions;
import java.util.Map;

/** CREATE, ALTER and DROP SOURCE, and the source options among those of a table. */
final class SourceStatements {

  private final CatalogEditor editor;
  private final Sources sources;
  private final Deadline deadline;

  SourceStatements(CatalogEditor editor, Sources sources, Deadline deadline) {
    this.editor = editor;
    this.sources = sources;
    this.deadline = deadline;
  }

  void create(CreateSource create) {
    String name = DefinitionChecks.newName(create.name());
    Options options = new Options(create.options(), SourceOptionsReader.NAMES);
    editor.edit(
        create.table(),
        (catalog, table) -> {
          if (table.findSource(name).isEmpty()) {
            return added(catalog, table, name, options);
          } else if (create.ifNotExists()) {
            return table;
          }
          throw ErrorCode.ALREADY_EXISTS.error(
              "Table %s already has a source %s. Choose another name, or use ALTER SOURCE.",
              table.name(), name);
        });
  }

  void alter(AlterSource alter) {
    String name = alter.name().value();
    if (!(alter.action() instanceof SetSourceOptions set)) {
      new SourceControl(editor, sources, alter, deadline).run();
      return;
    }
    Options options = new Options(set.options(), SourceOptionsReader.NAMES);
    editor.edit(
        alter.table(),
        (catalog, table) -> withOptions(catalog, table, source(table, name), options));
  }

  void drop(DropSource drop) {
    String name = drop.name().value();
    editor.edit(
        drop.table(),
        (catalog, table) ->
            drop.ifExists() && table.findSource(name).isEmpty()
                ? table
                : table.withSources(ListEdits.minus(table.sources(), source(table, name))));
  }

  /** Applies any source options in a table's options to the source named after the table. */
  Table applyShorthand(Catalog catalog, Table table, Options options) {
    if (!options.hasAny(SourceOptionsReader.NAMES)) {
      return table;
    }
    return table
        .findSource(table.name())
        .map(old -> withOptions(catalog, table, old, options))
        .orElseGet(() -> added(catalog, table, table.name(), options));
  }

  /** The columns for a table that declares none. */
  Map<String, Type> inferColumns(Table table, Options options) {
    if (options.hasAny(SourceOptionsReader.NAMES)) {
      SourceOptions source = SourceOptionsReader.read(options);
      editor.requireTopic(source.topic(), table);
      return sources.inferColumns(source, deadline);
    }
    throw ErrorCode.INVALID_DEFINITION.error(
        "The table has no columns, and no topic whose schema could supply them. Declare them, as in"
            + " (id BIGINT, PRIMARY KEY (id)), or add KAFKA_TOPIC.");
  }

  private Table added(Catalog catalog, Table table, String name, Options options) {
    SourceOptions given = SourceOptionsReader.read(options);
    editor.requireTopic(given.topic(), table);
    EpochUnitsText.check(given, table, options);
    Source source = new Source(catalog.newId(), name, given, startOffsets(given), null);
    return table.withSources(ListEdits.plus(table.sources(), source));
  }

  private Map<Integer, Long> startOffsets(SourceOptions options) {
    return options.startFrom() == SourceOptions.StartFrom.LATEST
        ? sources.offsetsAt(options.topic(), null, deadline)
        : Map.of();
  }

  /** Changes a source's options. Changing the topic discards the source's positions. */
  private Table withOptions(Catalog catalog, Table table, Source old, Options options) {
    SourceOptions changed = SourceOptionsReader.apply(old.options(), options);
    editor.requireTopic(changed.topic(), table);
    if (options.has(SourceOptionsReader.EPOCH_UNIT)) {
      EpochUnitsText.check(changed, table, options);
    }
    Source source = old.with(changed);
    if (!changed.topic().equals(old.options().topic())) {
      source =
          source
              .movedTo(catalog.newId(), startOffsets(changed), sources.nextRun(old, deadline))
              .with(old.traits().forgotten());
      return table.withSource(
          old.pauseReason() == null ? source : source.paused(old.pauseReason()));
    } else if (changed.startFrom() != old.options().startFrom()) {
      throw options.refusal(
          SourceOptionsReader.START_FROM,
          "Source %s has started already. To move it, use ALTER SOURCE ... RESUME FROM %s.",
          old.name(),
          Options.spelling(changed.startFrom()));
    }
    return table.withSource(
        changed.envelope() == old.options().envelope()
            ? source
            : source.with(old.traits().forgotten()));
  }

  static Source source(Table table, String name) {
    return table
        .findSource(name)
        .orElseThrow(
            () ->
                ErrorCode.NOT_FOUND.error(
                    "Table %s has no source %s.%s SHOW SOURCES lists them.",
                    table.name(),
                    name,
                    Suggestions.didYouMean(
                        name, table.sources().stream().map(Source::name).toList())));
  }
}
