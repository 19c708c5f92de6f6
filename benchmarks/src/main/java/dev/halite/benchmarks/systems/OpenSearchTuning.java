package dev.halite.benchmarks.systems;

/**
 * The setups of OpenSearch, of which the best counts for each measure. The two tuned ones follow
 * its documentation's advice on indexing speed and on search speed, which cannot both be had in one
 * index.
 */
public enum OpenSearchTuning {
  DEFAULTS("", ""),

  /** For ingest, freshness and disk. It also searches with a slice for each core. */
  WRITES(
      "-writes",
      """
      , "refresh_interval": "30s", "translog": {"durability": "async", "flush_threshold_size": "1gb"},
      "search.concurrent_segment_search.mode": "all", "search.concurrent.max_slice_count": $cores\
      """),

  /**
   * For queries: sorted by time, with ordinals and pairs of words built ahead, and merged to one
   * segment.
   */
  READS(
      "-reads",
      """
      , "sort.field": "$time", "sort.order": "desc", "translog": {"durability": "async"},
      "search.concurrent_segment_search.mode": "none\"\
      """);

  /** What follows {@code opensearch} in the system's name. */
  final String suffix;

  private final String settings;

  OpenSearchTuning(String suffix, String settings) {
    this.suffix = suffix;
    this.settings = settings;
  }

  /** The index's settings. Queries never repeat, so the cache of requests is off in all setups. */
  String settings(Placeholders placeholders) {
    return "{\"number_of_shards\": 1, \"number_of_replicas\": 0, \"requests.cache.enable\": false%s}"
        .formatted(
            placeholders
                .fill(settings)
                .replace("$cores", String.valueOf(Runtime.getRuntime().availableProcessors())));
  }
}
