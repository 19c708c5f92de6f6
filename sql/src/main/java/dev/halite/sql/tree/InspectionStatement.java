package dev.halite.sql.tree;

import dev.halite.sql.tree.ExpressionNode.Constant;
import org.jspecify.annotations.Nullable;

/** DESCRIBE, SHOW, CHECK or ADVISE. */
public sealed interface InspectionStatement extends Statement {
  /** SHOW DATABASES. */
  record ShowDatabases(Span span) implements InspectionStatement {}

  /** SHOW TABLES. */
  record ShowTables(Span span, @Nullable Identifier database) implements InspectionStatement {}

  /** SHOW CREATE TABLE. */
  record ShowCreateTable(Span span, QualifiedName table) implements InspectionStatement {}

  /** SHOW INDEXES. */
  record ShowIndexes(Span span, QualifiedName table) implements InspectionStatement {}

  /** SHOW PARTITIONS. */
  record ShowPartitions(Span span, QualifiedName table, @Nullable Identifier index)
      implements InspectionStatement {}

  /** SHOW COLUMNS, or DESCRIBE. */
  record ShowColumns(Span span, QualifiedName table, @Nullable Identifier family)
      implements InspectionStatement {}

  /** SHOW SOURCES. */
  record ShowSources(Span span, @Nullable QualifiedName table) implements InspectionStatement {}

  /** SHOW CHANGE TOPICS. */
  record ShowChangeTopics(Span span, @Nullable QualifiedName table)
      implements InspectionStatement {}

  /** SHOW REJECTS. */
  record ShowRejects(Span span, QualifiedName table, @Nullable Constant limit)
      implements InspectionStatement {}

  /** CHECK TABLE. */
  record CheckTable(Span span, QualifiedName table) implements InspectionStatement {}

  /** ADVISE PARTITION KEY. */
  record AdvisePartitionKey(Span span, QualifiedName table, FieldList fields)
      implements InspectionStatement {}

  /** ADVISE PARTITIONS. */
  record AdvisePartitions(Span span, Constant rows, @Nullable Constant bytes)
      implements InspectionStatement {}
}
