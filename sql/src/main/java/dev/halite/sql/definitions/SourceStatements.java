package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.Suggestions;
import dev.halite.config.limits.Deadline;
import dev.halite.config.sources.Source;
import dev.halite.config.sources.SourceOptions;
import dev.halite.plan.backend.InferredTable;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.tree.DefinitionStatement.AlterSource;
import dev.halite.sql.tree.DefinitionStatement.CreateSource;
import dev.halite.sql.tree.DefinitionStatement.DropSource;
import dev.halite.sql.tree.SelectQuery;
import dev.halite.sql.tree.SourceAction;
import dev.halite.sql.tree.SourceAction.SetSourceOptions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP SOURCE, and the source options among those of a table. */
final class SourceStatements {

  /** PLACEMENT is a source's option only here. Among a table's options it is the table's. */
  private static final List<String> OPTIONS =
      ListEdits.plus(SourceOptionsReader.NAMES, PoolChoice.OPTION);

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
    Options options = new Options(create.options(), OPTIONS);
    editor.edit(
        create.table(),
        (catalog, table) -> {
          if (table.findSource(name).isEmpty()) {
            SourceOptions given = placed(SourceOptionsReader.read(options), options);
            return added(catalog, table, name, mapped(given, create.mapping(), table), options);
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
    if (alter.action() instanceof SetSourceOptions set) {
      Options options = new Options(set.options(), OPTIONS);
      editor.edit(
          alter.table(),
          (catalog, table) -> {
            Source old = source(table, name);
            return withOptions(catalog, table, old.with(placed(old.options(), options)), options);
          });
    } else if (alter.action() instanceof SourceAction.SetMapping set) {
      editor.edit(
          alter.table(),
          (catalog, table) -> {
            Source old = source(table, name);
            editor.requireTopic(old.options().topic(), table);
            return table.withSource(old.with(mapped(old.options(), set.mapping(), table)));
          });
    } else {
      new SourceControl(editor, sources, alter, deadline).run();
    }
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
        .orElseGet(
            () -> added(catalog, table, table.name(), SourceOptionsReader.read(options), options));
  }

  /** Infers the rest of a table from the topic in its options. */
  InferredTable infer(Table draft, List<String> declaredKey, Options options) {
    if (!options.hasAny(SourceOptionsReader.NAMES)) {
      throw ErrorCode.INVALID_DEFINITION.error(
          "The columns of table %s are left to be inferred, but it has no topic to infer them from."
              + " List them all, as in (id BIGINT PRIMARY KEY, note VARCHAR), or add WITH"
              + " (KAFKA_TOPIC = 'name').",
          draft.name());
    }
    SourceOptions given =
        SourceOptionsReader.apply(
            SourceOptionsReader.read(options).with(SourceOptions.OnUnknownField.ADD), options);
    editor.requireTopic(given.topic(), draft);
    InferredTable inferred = sources.infer(draft, declaredKey, given, deadline);
    if (options.has(SourceOptionsReader.VALUE_FORMAT)
        && inferred.options().valueFormat() != given.valueFormat()) {
      throw options.refusal(
          SourceOptionsReader.VALUE_FORMAT,
          "Most values in topic %s are plain text, and not JSON objects. Leave out VALUE_FORMAT.",
          given.topic());
    }
    return inferred;
  }

  /**
   * Adds the source of a new table. The options that the statement gives replace the inferred ones.
   */
  Table addInferred(Catalog catalog, Table table, SourceOptions inferred, Options options) {
    return added(
        catalog, table, table.name(), SourceOptionsReader.apply(inferred, options), options);
  }

  private static SourceOptions placed(SourceOptions source, Options options) {
    return PoolChoice.isOwnIn(options).map(source::withOwnPool).orElse(source);
  }

  private SourceOptions mapped(SourceOptions options, @Nullable SelectQuery select, Table table) {
    return select == null
        ? options
        : options.withMapping(SourceMappings.read(select, table, options, sources, deadline));
  }

  private Table added(
      Catalog catalog, Table table, String name, SourceOptions given, Options options) {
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
