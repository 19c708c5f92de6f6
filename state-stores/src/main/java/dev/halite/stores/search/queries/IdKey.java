package dev.halite.stores.search.queries;

import dev.halite.plan.expressions.Expression;
import dev.halite.plan.predicates.PathValue;
import dev.halite.stores.search.segments.KeyReader;
import dev.halite.stores.search.segments.SearchSchema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field of a segment whose ids tell the values of a key apart. Groups and facets count by
 * those ids.
 */
@FunctionalInterface
interface IdKey {
  KeyReader in(SegmentScan scan);

  /** Null if no field holds the key's values, which must then be computed. */
  static @Nullable IdKey of(SearchSchema schema, Expression key) {
    if (key instanceof Expression.Reference reference) {
      SearchSchema.Column column = schema.column(reference.field());
      return scan -> scan.values(column);
    }
    PathValue path = PathValue.of(key);
    if (path == null || schema.column(path.column().field()).paths() == SearchSchema.NO_FIELD) {
      return null;
    }
    return scan -> new PathKeyReader(scan, schema.column(path.column().field()), path, key);
  }
}
