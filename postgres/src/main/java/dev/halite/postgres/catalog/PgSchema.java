package dev.halite.postgres.catalog;

import java.util.Locale;

/** The schemas of every database, with PostgreSQL's OIDs. */
public enum PgSchema {
  PG_CATALOG(11),
  PUBLIC(2200),
  INFORMATION_SCHEMA(13_000);

  private final long oid;

  PgSchema(long oid) {
    this.oid = oid;
  }

  long oid() {
    return oid;
  }

  /** Whether its tables are found without the schema's name. */
  public boolean isOnSearchPath() {
    return this != INFORMATION_SCHEMA;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
