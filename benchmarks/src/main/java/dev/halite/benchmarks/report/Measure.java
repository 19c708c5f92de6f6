package dev.halite.benchmarks.report;

/** The measured quantities, with the targets for their ratios. */
public enum Measure {
  INGEST("ingest", "events/s", 2),
  INGEST_CPU("ingestCpu", "events/CPU s", 2),
  FRESHNESS("freshness", "ms", 2),
  GET("get", "ms", 1.2),
  FILTER("filter", "ms", 2),
  TOP_N("topN", "ms", 1.5),
  TEXT("text", "ms", 1.2),
  GROUP_BY("groupBy", "ms", 3),
  HISTOGRAM("histogram", "ms", 2),
  DISTINCT("distinct", "ms", 1.5),
  COMPUTED("computed", "ms", 3),
  PHRASE("phrase", "ms", 1),
  FACETS("facets", "ms", 1.5),
  THROUGHPUT("throughput", "queries/s", 2),
  MIXED("mixed", "ms", 2),
  DISK("disk", "MB", 1),
  DISK_WITH_KAFKA("diskWithKafka", "MB"),
  STREAM_RATE("rate during freshness and mixed", "events/s"),
  FINAL_ROWS("rows behind disk and resident memory", "rows"),
  BROKER_CPU("broker's share of ingest CPU", "%"),
  QUERY_CPU("server CPU for one query of each kind", "ms"),
  INPUT_BYTES("input topic", "MB"),
  KAFKA_BYTES("own topics in Kafka, compacted", "MB"),
  RESIDENT("resident memory", "MB"),

  // The measures of the scenarios.
  DEBEZIUM("debezium", "events/s", 0.5),
  MIRROR_KEY("mirror-key", "events/s", 0.7),
  KEYLESS("keyless", "events/s", 1.2),
  KEYLESS_UUID("keyless-uuid", "events/s", 1.2),
  MAPPING("mapping", "events/s", 0.8),
  PROTOBUF("protobuf", "events/s", 1),
  INFERENCE("inference", "ms", 1.25, Ratio.COST),
  RELEASE_TABLE("release, table", "events/s", 0.95),
  RELEASE_INDEX("release, table and index", "events/s", 0.95),
  RELEASE_QUERY("release, query", "ms", 1.1, Ratio.COST),
  SINGLE_GET("single-table, by key", "ms", 1.05, Ratio.COST),
  SINGLE_OTHERS("single-table, sorted and grouped", "ms", 1.05, Ratio.COST),
  MOVING_ROWS("moving-rows", "ms", 2, Ratio.COST),
  DEEP_PAGE("deep-page", "ms", 2, Ratio.COST),
  ALL_GROUP_PAGES("all-pages, groups", "ms", 1.5, Ratio.COST),
  ALL_SORT_PAGES("all-pages, sort", "ms", 1.5, Ratio.COST),
  ALL_JOIN_PAGES("all-pages, join", "ms", 1.5, Ratio.COST),
  KEYED_JOIN("joins, by key against a get", "ms", 3, Ratio.COST),
  STAR_JOIN("joins, grouped against PostgreSQL", "ms", 2),
  UNINDEXED_JOIN("joins, the same without indexes", "ms"),
  TPCH_MEAN("tpch, geometric mean", "ms", 1),
  TPCH_WORST("tpch, furthest behind", "ms", 10, Ratio.COST),
  SHOP_PHRASE("shop-search, phrase", "ms", 1),
  SHOP_TYPOS("shop-search, typos", "ms", 1),
  SHOP_KEYSTROKE("shop-search, keystroke", "ms", 1),
  SHOP_FACETS("shop-search, total and facets", "ms", 1),
  SHOP_INGEST("shop-ingest", "events/s", 0.85),
  ONE_READER("postgres-reads, 1 client", "reads/s", 0.5),
  MANY_READERS("postgres-reads, 32 clients", "reads/s", 0.5),
  READ_CPU("postgres-reads, server CPU for a read of 1 client", "microseconds"),
  READ_AGAINST_SQL_ROUTE("postgres-reads, against /v1/sql", "reads/s", 1),
  READ_AGAINST_ROW_ROUTE("postgres-reads, against the route of a row", "reads/s", 1),
  COPY_OUT("postgres-copy-out", "rows/s", 0.5),
  COPY_OUT_CPU("postgres-copy-out, server CPU", "ms"),
  COPY_OUT_HEAP("postgres-copy-out, heap late against early", "MB", 1.1, Ratio.COST),
  COPY_IN("postgres-copy-in", "rows/s", 1),
  IDLE_CONNECTIONS_HEAP("postgres-idle, heap", "MB", 1, Ratio.COST),
  IDLE_CONNECTIONS_RESIDENT("postgres-idle, resident memory", "MB", 1, Ratio.COST),
  IDLE_CONNECTIONS_THREADS("postgres-idle, further threads", "count"),
  FAILOVER("failover", "ms", 1, Ratio.COST),
  STALE_FAILOVER("failover, allowStale", "ms", 1, Ratio.COST),
  LOAD_HEAP("file-memory, load", "MB", 1, Ratio.COST),
  EXPORT_HEAP("file-memory, export", "MB", 1, Ratio.COST),
  FIRST_CREATE("many-tables, first CREATE TABLE", "ms", 1, Ratio.COST),
  SLOWEST_CREATE("many-tables, slowest later CREATE TABLE", "ms", 1, Ratio.COST),
  LAST_CREATE("many-tables, last CREATE TABLE against the first", "ms", 2, Ratio.COST),
  LATE_CREATES("many-tables, late CREATE TABLE against early", "ms", 2, Ratio.COST),
  LATE_INDEXES("many-tables, late CREATE INDEX", "ms"),
  SPREAD_INGEST("many-tables, ingest", "events/s", 0.7),
  THREADS("many-tables, threads", "count", 1, Ratio.COST),
  OPEN_FILES("many-tables, open files", "count", 1, Ratio.COST),
  MANY_RESIDENT("many-tables, resident memory", "MB"),
  IDLE_NODE("many-tables, idle node", "% of a core", 1, Ratio.COST),
  IDLE_BROKER("many-tables, idle broker", "% of a core", 1, Ratio.COST),
  RESTART("many-tables, restart", "ms", 3, Ratio.COST),
  POOLED_INGEST("pooled-ingest", "events/s", 0.9),
  COPY_RATE("set-partitions, copy", "events/s", 1),
  LONGEST_HOLD("set-partitions, longest write", "ms", 1, Ratio.COST),
  BESIDE_FLOOD("neighbours, flood", "ms", 10, Ratio.COST),
  BESIDE_DDL("neighbours, DDL", "ms", 2, Ratio.COST),
  COUNT_ROWS("count", "ms", 1.25, Ratio.COST),
  VISIBLE_FEW("visible-write, 2 index partitions", "ms", 4, Ratio.COST),
  VISIBLE_MANY("visible-write, 64 index partitions", "ms", 4, Ratio.COST),
  PARTITION_DROP("partition-drop", "ms", 2, Ratio.COST),
  SINK("sink", "events/s", 0.7),
  IDLE_DEMO("idle-demo", "% of a core", 1, Ratio.COST);

  /** The direction of a ratio. */
  private enum Ratio {
    /** Above 1 when the tested side is ahead. The target is a minimum. */
    LEAD,
    /** The tested side's figure over the reference's. The target is a maximum. */
    COST
  }

  final String label;
  final String unit;

  /** The ratio to reach, or 0 if the measure gives none. */
  final double target;

  private final Ratio direction;

  Measure(String label, String unit) {
    this(label, unit, 0);
  }

  Measure(String label, String unit, double target) {
    this(label, unit, target, Ratio.LEAD);
  }

  Measure(String label, String unit, double target, Ratio direction) {
    this.label = label;
    this.unit = unit;
    this.target = target;
    this.direction = direction;
  }

  /** Whether a higher figure is better. */
  public boolean isRate() {
    return unit.contains("/");
  }

  boolean hasRatio() {
    return target > 0 || this == DISK_WITH_KAFKA;
  }

  double ratio(double tested, double reference) {
    return isRate() || direction == Ratio.COST ? tested / reference : reference / tested;
  }

  /** A ratio that is infinite or not a number has measured nothing, and meets no target. */
  boolean isMetBy(double ratio) {
    return Double.isFinite(ratio) && (direction == Ratio.COST ? ratio <= target : ratio >= target);
  }

  String describeTarget() {
    return target > 0
        ? (direction == Ratio.COST ? "at most " : "") + MarkdownTable.rounded(target)
        : "";
  }
}
