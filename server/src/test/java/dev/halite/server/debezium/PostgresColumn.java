package dev.halite.server.debezium;

import java.util.Locale;

/** The columns of the table that a {@link TableHistory} changes. */
enum PostgresColumn {
  ID(PostgresType.INT),
  TENANT(PostgresType.INT),
  CODE(PostgresType.TEXT),
  SMALL(PostgresType.SMALLINT),
  BIG(PostgresType.BIGINT),
  RATIO(PostgresType.REAL),
  MEASURE(PostgresType.DOUBLE),
  PRICE(PostgresType.SCALED),
  AMOUNT(PostgresType.UNSCALED),
  ACTIVE(PostgresType.BOOLEAN),
  TIER(PostgresType.TEXT),
  NOTES(PostgresType.TEXT),
  UID(PostgresType.UUID),
  ADDRESS(PostgresType.INET),
  BORN(PostgresType.DATE),
  OPENS(PostgresType.TIME),
  SEEN(PostgresType.TIMESTAMP),
  PAID(PostgresType.TIMESTAMP_MILLIS),
  SENT(PostgresType.TIMESTAMPTZ),
  DOC(PostgresType.JSONB),
  PICTURE(PostgresType.BYTEA),
  LABELS(PostgresType.HSTORE),
  TAGS(PostgresType.TEXTS),
  COUNTS(PostgresType.INTS),
  TOTALS(PostgresType.BIGINTS),
  OWNERS(PostgresType.UUIDS),
  /** Added on the way. The rows of that time get its default, and no event says so. */
  POINTS(PostgresType.INT);

  final PostgresType type;

  PostgresColumn(PostgresType type) {
    this.type = type;
  }

  /** Whether one of the mirrors has it in its key. No other column is NOT NULL. */
  boolean isKey() {
    return this == ID || this == TENANT || this == CODE;
  }

  /** Null if it has none. */
  String defaultText() {
    return this == TIER ? "basic" : this == POINTS ? "100" : null;
  }

  String postgresDefinition() {
    return this
        + " "
        + type.postgresName
        + (isKey() ? " NOT NULL" : "")
        + (defaultText() == null ? "" : " DEFAULT '" + defaultText() + "'");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
