package dev.halite.topology.kafka;

import dev.halite.config.catalog.Table;
import dev.halite.config.errors.ErrorCode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The names of a cluster's topics and groups. Every name that belongs to a pipeline starts with
 * {@code cluster.kind.id}, which is how leftovers are found.
 */
public final class TopicNames {
  /** The one state store of every pipeline. */
  public static final String STORE = "state";

  private final String cluster;
  private final Pattern ofPipeline;

  public TopicNames(String cluster) {
    if (!cluster.matches("[A-Za-z0-9_-]{1,100}")) {
      throw ErrorCode.BAD_REQUEST.error(
          "The cluster name '%s' cannot start a topic's name. Use up to 100 letters, digits, '-'"
              + " and '_'.",
          cluster);
    }
    this.cluster = cluster;
    this.ofPipeline =
        Pattern.compile(
            cluster
                + "\\.(source|table|index|changes)\\.([0-9a-f]{7,15})(\\.(mutations|rejects|changes|entries|shards)|-"
                + STORE
                + "-changelog)?");
  }

  public String catalog() {
    return cluster + ".catalog";
  }

  public String sourcePositions() {
    return cluster + ".sources";
  }

  /** The topic name for validate-only requests. No such topic is ever created. */
  String trial() {
    return cluster + ".trial";
  }

  /** Whether a topic is one that this cluster keeps for itself. */
  public boolean isOwn(String topic) {
    return topic.equals(catalog())
        || topic.equals(sourcePositions())
        || topic.equals(trial())
        || ownerOf(topic).isPresent();
  }

  /** The group that every live node is a member of. */
  public String nodes() {
    return cluster + ".nodes";
  }

  public String application(PipelineId pipeline) {
    return cluster
        + "."
        + pipeline.kind().name().toLowerCase(Locale.ROOT)
        + "."
        + Long.toHexString(pipeline.id());
  }

  /** Kafka Streams fixes this name. */
  public String changelog(PipelineId pipeline) {
    return application(pipeline) + "-" + STORE + "-changelog";
  }

  public String mutations(Table table) {
    return input(PipelineId.of(table));
  }

  /** The mutation topic of a pool of tables, or the entry topic of a pool of indexes. */
  public String input(PipelineId pool) {
    return application(pool) + (pool.kind() == PipelineId.Kind.TABLE ? ".mutations" : ".entries");
  }

  /** The empty topic by whose partitions Kafka Streams distributes a pool's sources. */
  public String shards(long pool) {
    return application(new PipelineId(PipelineId.Kind.SOURCE, pool)) + ".shards";
  }

  /** The record that carries a batch of mutations to one of a table's partitions. */
  public ProducerRecord<byte[], byte[]> mutationRecord(Table table, int partition, byte[] batch) {
    return Address.of(table).recordOf(mutations(table), partition, null, batch);
  }

  /** The record that carries a changed row from one of a table's partitions to its publisher. */
  public ProducerRecord<byte[], byte[]> changeRecord(Table table, int partition, byte[] change) {
    return Address.of(table).recordOf(changes(table), partition, null, change);
  }

  /** The dead-letter topic of a table's pool. */
  public String rejects(Table table) {
    return application(PipelineId.of(table)) + ".rejects";
  }

  /** The transactional id for one source's rejects, wherever they and their table move. */
  public String rejectsOwner(long tableLineage, long sourceLineage) {
    return application(new PipelineId(PipelineId.Kind.TABLE, tableLineage))
        + ".rejects."
        + Long.toHexString(sourceLineage);
  }

  /** The changed rows of a table's pool, until they have been published to their CHANGE_TOPICs. */
  public String changes(Table table) {
    return application(PipelineId.of(table)) + ".changes";
  }

  /**
   * The pipeline that a topic, a group or a state folder belongs to, if it is one of this
   * cluster's.
   */
  public Optional<PipelineId> ownerOf(String name) {
    Matcher parts = ofPipeline.matcher(name);
    return parts.matches()
        ? Optional.of(
            new PipelineId(
                PipelineId.Kind.valueOf(parts.group(1).toUpperCase(Locale.ROOT)),
                Long.parseLong(parts.group(2), 16)))
        : Optional.empty();
  }
}
