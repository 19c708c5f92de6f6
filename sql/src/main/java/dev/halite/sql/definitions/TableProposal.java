package dev.halite.sql.definitions;

import com.google.common.base.Ascii;
import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.Table;
import dev.halite.config.sources.Source;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.InferredTable;
import dev.halite.sql.parsing.Literals;
import dev.halite.sql.requests.StatementRequest;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.Identifier;
import dev.halite.sql.tree.InspectionStatement.DescribeTopic;
import dev.halite.sql.tree.OptionList;
import dev.halite.sql.tree.OptionList.Option;
import dev.halite.sql.tree.QualifiedName;
import dev.halite.sql.tree.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The table that CREATE TABLE would infer for a topic, as a statement with every column, and some
 * of its rows.
 */
public record TableProposal(String statement, List<InferredTable.Example> examples) {
  private static final int LONGEST_NAME = 200;

  /** Creates nothing. */
  public static TableProposal of(
      DescribeTopic describe, Backend backend, StatementRequest request) {
    Span span = describe.topic().span();
    String topic = String.valueOf(Literals.valueOf(describe.topic()));
    List<Option> options =
        new ArrayList<>(List.of(new Option(span, SourceOptionsReader.KAFKA_TOPIC, topic)));
    if (describe.options() != null) {
      options.addAll(describe.options().options());
    }
    Catalog catalog = backend.definitions().current();
    String database = catalog.database(request.database());
    Identifier name = new Identifier(span, freeName(topic, catalog, database));
    CreateTable create =
        new CreateTable(
            span,
            new QualifiedName(span, null, name),
            /* ifNotExists= */ false,
            List.of(),
            /* openList= */ true,
            null,
            new OptionList(span, options));
    CatalogEditor editor = new CatalogEditor(backend, request);
    TableCreation creation =
        new TableCreation(
            editor, new SourceStatements(editor, backend.sources(), request.deadline()), create);
    Table table = creation.build(catalog);
    InferredTable inferred = creation.inferred();
    if (inferred.changeEvents()) {
      // Debezium ends a topic's name with that of the database's table.
      String own = freeName(topic.substring(topic.lastIndexOf('.') + 1), catalog, database);
      Source source = table.sources().get(0);
      table =
          table
              .withIdentity(table.id(), database, own)
              .withSources(List.of(new Source(source.id(), own, source.options(), Map.of(), null)));
    }
    return new TableProposal(DefinitionText.statements(table).get(0), inferred.examples());
  }

  /** A name that needs no quotes if the text starts with a letter, and that no table has. */
  private static String freeName(String text, Catalog catalog, String database) {
    String base =
        text.isEmpty() ? "events" : Ascii.truncate(text.replaceAll("\\W", "_"), LONGEST_NAME, "");
    String name = base;
    for (int number = 2;
        catalog.findTable(database, name).isPresent()
            || catalog.findView(database, name).isPresent();
        number++) {
      name = base + "_" + number;
    }
    return name;
  }
}
