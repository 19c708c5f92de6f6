package dev.halite.benchmarks.versus;

/** What is measured. The first ten give the ratios. */
enum Measure {
  INGEST("ingest", "events/s", 1.5),
  INGEST_CPU("ingestCpu", "events/CPU s", 1.5),
  FRESHNESS("freshness", "ms", 1.5),
  GET("get", "ms", 1),
  FILTER("filter", "ms", 1.2),
  TOP_N("topN", "ms", 1.2),
  TEXT("text", "ms", 1),
  GROUP_BY("groupBy", "ms", 1.2),
  MIXED("mixed", "ms", 1),
  DISK("disk", "MB", 1),
  EAGER_FRESHNESS("freshness, refreshing every 100 ms", "ms"),
  STREAM_RATE("rate during freshness and mixed", "events/s"),
  FINAL_ROWS("rows behind disk and resident memory", "rows"),
  BROKER_CPU("broker's share of ingest CPU", "%"),
  QUERY_CPU("server CPU for one query of each kind", "ms"),
  INPUT_BYTES("input topic", "MB"),
  KAFKA_BYTES("own topics in Kafka", "MB"),
  RESIDENT("resident memory", "MB");

  final String label;
  final String unit;

  /** The ratio to reach, or 0 if the measure gives none. */
  final double target;

  Measure(String label, String unit) {
    this(label, unit, 0);
  }

  Measure(String label, String unit, double target) {
    this.label = label;
    this.unit = unit;
    this.target = target;
  }

  /** Above 1 when Halite is ahead. */
  double ratio(double halite, double openSearch) {
    return this == INGEST || this == INGEST_CPU ? halite / openSearch : openSearch / halite;
  }
}
