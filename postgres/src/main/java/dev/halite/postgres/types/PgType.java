package dev.halite.postgres.types;

import dev.halite.config.errors.SqlState;
import dev.halite.config.values.Type;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A type of PostgreSQL, with the type of Halite that holds its values. An object identifier is a
 * BIGINT, and an array is JSON; these carry their OID as the {@link Type#scale}, so that it
 * survives a query.
 *
 * @param name as in {@code pg_type}
 * @param sqlName as {@code format_type} gives it
 * @param length the bytes of a value, or -1 if they vary
 * @param category the letter of {@code pg_type.typcategory}
 * @param arrayOid 0 if there is no array of this type
 * @param element set for an array
 */
public record PgType(
    int oid,
    String name,
    String sqlName,
    int length,
    char category,
    Type type,
    int arrayOid,
    @Nullable PgType element) {
  private static final Map<Integer, PgType> BY_OID = new LinkedHashMap<>();

  public static final PgType BOOL = scalar(16, "bool", "boolean", 1, 'B', Type.BOOLEAN, 1000);
  public static final PgType BYTEA = scalar(17, "bytea", "bytea", -1, 'U', Type.VARBINARY, 1001);
  public static final PgType CHAR = scalar(18, "char", "\"char\"", 1, 'Z', Type.VARCHAR, 1002);
  public static final PgType NAME = scalar(19, "name", "name", 64, 'S', Type.VARCHAR, 1003);
  public static final PgType INT8 = scalar(20, "int8", "bigint", 8, 'N', Type.BIGINT, 1016);
  public static final PgType INT2 = scalar(21, "int2", "smallint", 2, 'N', Type.SMALLINT, 1005);
  public static final PgType INT4 = scalar(23, "int4", "integer", 4, 'N', Type.INT, 1007);
  public static final PgType TEXT = scalar(25, "text", "text", -1, 'S', Type.VARCHAR, 1009);
  public static final PgType JSON = scalar(114, "json", "json", -1, 'U', Type.JSON, 199);
  public static final PgType FLOAT4 = scalar(700, "float4", "real", 4, 'N', Type.FLOAT, 1021);
  public static final PgType FLOAT8 =
      scalar(701, "float8", "double precision", 8, 'N', Type.DOUBLE, 1022);
  public static final PgType BPCHAR =
      scalar(1042, "bpchar", "character", -1, 'S', Type.VARCHAR, 1014);
  public static final PgType VARCHAR =
      scalar(1043, "varchar", "character varying", -1, 'S', Type.VARCHAR, 1015);
  public static final PgType DATE = scalar(1082, "date", "date", 4, 'D', Type.DATE, 1182);
  public static final PgType TIME =
      scalar(1083, "time", "time without time zone", 8, 'D', Type.TIME, 1183);
  public static final PgType TIMESTAMP =
      scalar(1114, "timestamp", "timestamp without time zone", 8, 'D', Type.WALL_CLOCK, 1115);
  public static final PgType TIMESTAMPTZ =
      scalar(1184, "timestamptz", "timestamp with time zone", 8, 'D', Type.TIMESTAMP, 1185);
  public static final PgType INTERVAL =
      scalar(1186, "interval", "interval", 16, 'T', Type.INTERVAL, 1187);
  public static final PgType NUMERIC =
      scalar(1700, "numeric", "numeric", -1, 'N', Type.ANY_DECIMAL, 1231);
  public static final PgType UUID = scalar(2950, "uuid", "uuid", 16, 'U', Type.UUID, 2951);
  public static final PgType JSONB = scalar(3802, "jsonb", "jsonb", -1, 'U', Type.JSON, 3807);
  public static final PgType OID = identifier(26, "oid", 1028);
  public static final PgType REGPROC = identifier(24, "regproc", 1008);
  public static final PgType REGCLASS = identifier(2205, "regclass", 2210);
  public static final PgType REGTYPE = identifier(2206, "regtype", 2211);
  public static final PgType REGNAMESPACE = identifier(4089, "regnamespace", 4090);
  public static final PgType INT2VECTOR = array(22, "int2vector", "int2vector", INT2);
  public static final PgType OIDVECTOR = array(30, "oidvector", "oidvector", OID);

  /** What PostgreSQL adds to a size to make a type modifier. */
  public static final int MODIFIER_OFFSET = 4;

  public static Collection<PgType> all() {
    return Collections.unmodifiableCollection(BY_OID.values());
  }

  public static Optional<PgType> withOid(int oid) {
    return Optional.ofNullable(BY_OID.get(oid));
  }

  /** Finds a type by either of its names, in any case. */
  public static Optional<PgType> named(String name) {
    if (name.endsWith("[]")) {
      return named(name.substring(0, name.length() - 2).strip())
          .flatMap(element -> withOid(element.arrayOid));
    }
    return name.equalsIgnoreCase("int")
        ? Optional.of(INT4)
        : all().stream()
            .filter(type -> type.name.equalsIgnoreCase(name) || type.sqlName.equalsIgnoreCase(name))
            .findFirst();
  }

  /** The type as which a client sees values of Halite's type. */
  public static PgType of(Type type) {
    return switch (type.kind()) {
      case UNKNOWN -> TEXT;
      case BOOLEAN -> BOOL;
      case TINYINT, SMALLINT -> INT2;
      case INT -> INT4;
      case BIGINT -> BY_OID.getOrDefault(type.scale(), INT8);
      case FLOAT -> FLOAT4;
      case DOUBLE -> FLOAT8;
      case DECIMAL -> NUMERIC;
      case VARCHAR -> type.equals(Type.UUID) ? UUID : type.precision() > 0 ? VARCHAR : TEXT;
      case VARBINARY -> BYTEA;
      case DATE -> DATE;
      case TIME -> TIME;
      case TIMESTAMP -> type.equals(Type.WALL_CLOCK) ? TIMESTAMP : TIMESTAMPTZ;
      case JSON -> BY_OID.getOrDefault(type.scale(), JSONB);
      case INTERVAL -> INTERVAL;
    };
  }

  /** The size of a type as {@code atttypmod} holds it, or -1. */
  public static int modifierOf(Type type) {
    if (type.precision() == 0 || type.equals(Type.UUID)) {
      return -1;
    }
    return MODIFIER_OFFSET
        + (type.kind() == Type.Kind.DECIMAL
            ? (type.precision() << Short.SIZE) + type.scale()
            : type.precision());
  }

  /** The array of this type. Arrays have one dimension. */
  public PgType array() {
    return withOid(arrayOid)
        .orElseThrow(
            () ->
                SqlState.FEATURE_NOT_SUPPORTED.error(
                    "An array cannot hold arrays. Build JSON with JSON_ARRAY."));
  }

  public boolean isIdentifier() {
    return type.kind() == Type.Kind.BIGINT && oid != INT8.oid;
  }

  /** Whether this is an identifier that is printed as its object's name. */
  public boolean isNamedIdentifier() {
    return isIdentifier() && oid != OID.oid;
  }

  /** Whether this is an array that counts from 0, and is printed with spaces. */
  public boolean isVector() {
    return oid == INT2VECTOR.oid || oid == OIDVECTOR.oid;
  }

  public boolean is(PgType other) {
    return oid == other.oid;
  }

  private static PgType scalar(
      int oid, String name, String sqlName, int length, char category, Type type, int arrayOid) {
    PgType scalar = new PgType(oid, name, sqlName, length, category, type, arrayOid, null);
    BY_OID.put(oid, scalar);
    array(arrayOid, "_" + name, sqlName + "[]", scalar);
    return scalar;
  }

  private static PgType identifier(int oid, String name, int arrayOid) {
    return scalar(
        oid, name, name, Integer.BYTES, 'N', new Type(Type.Kind.BIGINT, 0, oid), arrayOid);
  }

  private static PgType array(int oid, String name, String sqlName, PgType element) {
    PgType array =
        new PgType(oid, name, sqlName, -1, 'A', new Type(Type.Kind.JSON, 0, oid), 0, element);
    BY_OID.put(oid, array);
    return array;
  }
}
