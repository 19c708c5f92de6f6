package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Constant;
import org.jspecify.annotations.Nullable;

/** DESCRIBE, SHOW, CHECK or ADVISE. */
public sealed interface InspectionStatement extends Statement {
  record ShowDatabases(Span span) implements InspectionStatement {}

  record ShowCreateDatabase(Span span, Identifier name) implements InspectionStatement {}

  record ShowTopics(Span span) implements InspectionStatement {}

  record DescribeTopic(Span span, Constant topic, @Nullable OptionList options)
      implements InspectionStatement {}

  record ShowTables(Span span, @Nullable Identifier database) implements InspectionStatement {}

  record ShowCreateTable(Span span, QualifiedName table) implements InspectionStatement {}

  record ShowIndexes(Span span, QualifiedName table) implements InspectionStatement {}

  record ShowPartitions(Span span, QualifiedName table, @Nullable Identifier index)
      implements InspectionStatement {}

  /** SHOW COLUMNS, or DESCRIBE. */
  record ShowColumns(Span span, QualifiedName table, @Nullable Identifier family)
      implements InspectionStatement {}

  record ShowSources(Span span, @Nullable QualifiedName table) implements InspectionStatement {}

  record ShowChangeTopics(Span span, @Nullable QualifiedName table)
      implements InspectionStatement {}

  record ShowAlterations(Span span, @Nullable QualifiedName table) implements InspectionStatement {}

  record ShowRejects(Span span, QualifiedName table, @Nullable Constant limit)
      implements InspectionStatement {}

  record ShowPausedRecords(Span span, QualifiedName table) implements InspectionStatement {}

  record CheckTable(Span span, QualifiedName table) implements InspectionStatement {}

  record AdvisePartitionKey(Span span, QualifiedName table, FieldList fields)
      implements InspectionStatement {}

  record AdvisePartitions(
      Span span, Constant rows, @Nullable Constant bytes, @Nullable QualifiedName table)
      implements InspectionStatement {}

  record ShowViews(Span span, @Nullable Identifier database) implements InspectionStatement {}

  record ShowCreateView(Span span, QualifiedName table) implements InspectionStatement {}
}
