package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The topics for which a database keeps tables.
 *
 * @param options further options of each table's source, as the statement gave them
 * @param taken the topics that have had a table in the database. They never get another, so a
 *     dropped table stays dropped.
 * @param faults why other topics have no table yet
 */
public record FollowedTopics(
    @JsonProperty("prefix") String prefix,
    @JsonProperty("options") Map<String, String> options,
    @JsonProperty("taken") Set<String> taken,
    @JsonProperty("faults") Map<String, String> faults) {
  /** Whether a topic should get a table. */
  public boolean wants(String topic) {
    return topic.startsWith(prefix) && !taken.contains(topic);
  }

  public String tableNameOf(String topic) {
    return topic.substring(prefix.length());
  }

  public FollowedTopics withFaults(Map<String, String> newFaults) {
    return new FollowedTopics(prefix, options, taken, new TreeMap<>(newFaults));
  }

  /** Marks the topics that these tables of the database read as taken. */
  public FollowedTopics readBy(List<Table> tables) {
    Set<String> allTaken = new TreeSet<>(taken);
    tables.stream()
        .flatMap(table -> table.sources().stream())
        .map(source -> source.options().topic())
        .filter(this::wants)
        .forEach(allTaken::add);
    Map<String, String> faultsLeft = new TreeMap<>(faults);
    faultsLeft.keySet().removeAll(allTaken);
    return new FollowedTopics(prefix, options, allTaken, faultsLeft);
  }
}
