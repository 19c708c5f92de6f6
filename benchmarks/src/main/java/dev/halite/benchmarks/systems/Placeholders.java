package dev.halite.benchmarks.systems;

import dev.halite.benchmarks.datasets.DatasetSchema;

/** Puts the names of a table and its columns into the text of a request. */
record Placeholders(DatasetSchema schema, String table) {
  String fill(String template) {
    return template
        .replace("$table", table)
        .replace("$key", DatasetSchema.KEY.name())
        .replace("$term", schema.term().name())
        .replace("$number", schema.number().name())
        .replace("$time", schema.time().name())
        .replace("$counted", schema.counted().name())
        .replace("$factor", schema.factor().name())
        .replace("$text", schema.text().name());
  }
}
