package dev.halite.sql.inspection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.halite.config.values.Type;
import dev.halite.sql.requests.StatementResult.Heading;
import dev.halite.sql.tree.InspectionStatement;
import java.util.List;
import java.util.stream.Stream;

/** The columns of an inspection's answer. They follow from the statement alone. */
record ListingColumns(List<Heading> headings) {
  private static final ListingColumns NONE = new ListingColumns(List.of());

  static final ListingColumns DATABASES = NONE.text("DATABASE_NAME");
  static final ListingColumns TABLES = NONE.text("TABLE_NAME");
  static final ListingColumns INDEXES =
      NONE.text("INDEX_NAME", "INDEX_TYPE", "INDEX_STATE")
          .columns(Type.DOUBLE, "INDEX_PROGRESS")
          .text("DEFINITION");
  static final ListingColumns ALTERATIONS =
      NONE.text("TABLE_NAME", "ALTERATION", "STATE")
          .columns(Type.DOUBLE, "PROGRESS")
          .text("MESSAGE");
  static final ListingColumns PARTITIONS =
      NONE.columns(Type.INT, "PARTITION")
          .columns(Type.TIMESTAMP, "TIME_FROM", "TIME_TO")
          .counts("ROWS", "BYTES")
          .text("NODE");
  static final ListingColumns QUALIFIERS = NONE.text("QUALIFIER").counts("ROWS");
  static final ListingColumns CHECK =
      NONE.text("INDEX_NAME").counts("MISSING", "STALE").text("INDEX_STATE");
  static final ListingColumns KEY_ADVICE =
      NONE.text("VERDICT")
          .counts("DISTINCT_KEYS")
          .columns(Type.DOUBLE, "TOP_KEY_SHARE")
          .text("REASON", "SUGGESTION");
  static final ListingColumns TOPICS =
      NONE.text("TOPIC").columns(Type.INT, "PARTITIONS").counts("RECORDS").text("TABLES");
  static final ListingColumns PROPOSAL =
      NONE.text("STATEMENT")
          .columns(Type.INT, "PARTITION")
          .counts("OFFSET")
          .columns(Type.JSON, "KEY", "SAMPLE");
  static final ListingColumns VIEWS = NONE.text("VIEW_NAME");
  static final ListingColumns SOURCES =
      NONE.text("SOURCE_NAME", "TABLE_NAME", "TOPIC", "STATE")
          .counts("LAG", "ACCEPTED", "REJECTED")
          .text("MESSAGE")
          .counts("IGNORED_FIELDS");
  static final ListingColumns CHANGE_TOPICS =
      NONE.text("TABLE_NAME", "TOPIC", "STATE").counts("LAG").text("MESSAGE");
  static final ListingColumns REJECTS =
      NONE.text("TOPIC")
          .columns(Type.INT, "PARTITION")
          .counts("OFFSET")
          .text("REASON", "PAYLOAD", "KEY");
  static final ListingColumns PAUSED_RECORDS =
      NONE.text("SOURCE_NAME", "TOPIC")
          .columns(Type.INT, "PARTITION")
          .counts("OFFSET")
          .text("REASON", "PAYLOAD", "KEY");
  static final ListingColumns DEFINITION = NONE.text("STATEMENT");
  static final ListingColumns COLUMNS =
      NONE.text("TABLE_SCHEMA", "TABLE_NAME", "COLUMN_NAME", "TYPE")
          .columns(Type.BOOLEAN, "IS_PRIMARY_KEY")
          .text("SORT_ORDER");
  static final ListingColumns COUNT_ADVICE = NONE.counts("PARTITIONS", "SALT_BITS").text("REASON");
  static final ListingColumns TABLE_COUNT_ADVICE = COUNT_ADVICE.text("SUGGESTION");

  private static final ImmutableMap<Class<?>, ListingColumns> BY_STATEMENT =
      ImmutableMap.<Class<?>, ListingColumns>builder()
          .put(InspectionStatement.ShowDatabases.class, DATABASES)
          .put(InspectionStatement.ShowTables.class, TABLES)
          .put(InspectionStatement.ShowViews.class, VIEWS)
          .put(InspectionStatement.ShowCreateDatabase.class, DEFINITION)
          .put(InspectionStatement.ShowCreateTable.class, DEFINITION)
          .put(InspectionStatement.ShowCreateView.class, DEFINITION)
          .put(InspectionStatement.ShowTopics.class, TOPICS)
          .put(InspectionStatement.DescribeTopic.class, PROPOSAL)
          .put(InspectionStatement.ShowIndexes.class, INDEXES)
          .put(InspectionStatement.ShowPartitions.class, PARTITIONS)
          .put(InspectionStatement.ShowSources.class, SOURCES)
          .put(InspectionStatement.ShowChangeTopics.class, CHANGE_TOPICS)
          .put(InspectionStatement.ShowAlterations.class, ALTERATIONS)
          .put(InspectionStatement.ShowRejects.class, REJECTS)
          .put(InspectionStatement.ShowPausedRecords.class, PAUSED_RECORDS)
          .put(InspectionStatement.CheckTable.class, CHECK)
          .put(InspectionStatement.AdvisePartitionKey.class, KEY_ADVICE)
          .buildOrThrow();

  static ListingColumns of(InspectionStatement statement) {
    if (statement instanceof InspectionStatement.ShowColumns show) {
      return show.family() == null ? COLUMNS : QUALIFIERS;
    } else if (statement instanceof InspectionStatement.AdvisePartitions advise) {
      return advise.table() == null ? COUNT_ADVICE : TABLE_COUNT_ADVICE;
    }
    return requireNonNull(BY_STATEMENT.get(statement.getClass()));
  }

  private ListingColumns columns(Type type, String... names) {
    return new ListingColumns(
        Stream.concat(headings.stream(), Stream.of(names).map(name -> new Heading(name, type)))
            .toList());
  }

  private ListingColumns text(String... names) {
    return columns(Type.VARCHAR, names);
  }

  private ListingColumns counts(String... names) {
    return columns(Type.BIGINT, names);
  }
}
