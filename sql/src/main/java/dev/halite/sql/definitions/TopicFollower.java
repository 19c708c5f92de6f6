package dev.halite.sql.definitions;

import dev.halite.config.catalog.Catalog;
import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.FollowedTopics;
import dev.halite.config.errors.ErrorCode;
import dev.halite.config.errors.HaliteException;
import dev.halite.config.limits.Deadline;
import dev.halite.plan.backend.Backend;
import dev.halite.plan.backend.Sources;
import dev.halite.sql.requests.Permissions;
import dev.halite.sql.tree.DefinitionStatement.CreateTable;
import dev.halite.sql.tree.OptionList.Option;
import dev.halite.sql.tree.Span;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Creates a table for each topic that a database follows. All of its state that matters is in the
 * catalog, so any node can go on. For one thread.
 */
public final class TopicFollower {
  /** Stops a prefix that matches far more topics than was meant, before the catalog is flooded. */
  private static final int MOST_TABLES = 5000;

  private static final Duration LIMIT = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofSeconds(30);
  private static final Span NO_POSITION = new Span("", 0, 0, 1, 1);

  private final Backend backend;
  private final InstantSource clock;
  private final int mostTables;

  /** The last failed attempt, by database and topic. */
  private final Map<List<String>, Attempt> failed = new HashMap<>();

  private record Attempt(Instant time, boolean topicWasEmpty) {}

  public TopicFollower(Backend backend, InstantSource clock) {
    this(backend, clock, MOST_TABLES);
  }

  TopicFollower(Backend backend, InstantSource clock, int mostTables) {
    this.mostTables = mostTables;
    this.backend = backend;
    this.clock = clock;
  }

  public boolean hasWork() {
    return !backend.definitions().lastKnown().followed().isEmpty();
  }

  /**
   * Tries each topic that lacks a table. A failure is noted in the catalog, and stops no other
   * topic.
   */
  public void follow() {
    failed.values().removeIf(attempt -> !clock.instant().isBefore(attempt.time().plus(RETRY)));
    backend.definitions().current().followed().forEach(this::follow);
  }

  private void follow(String database, FollowedTopics followed) {
    Map<String, String> faults = new TreeMap<>();
    for (Sources.TopicSummary topic :
        backend.sources().topics(followed::wants, Deadline.after(LIMIT))) {
      String known = followed.faults().get(topic.name());
      String fault =
          known != null && !isDue(database, topic) ? known : attempt(database, followed, topic);
      if (fault != null) {
        // A message that differs only in its offsets or counts is not worth a change of the
        // catalog.
        faults.put(
            topic.name(),
            known != null && withoutNumbers(known).equals(withoutNumbers(fault)) ? known : fault);
      }
    }
    if (faults.equals(followed.faults())) {
      return;
    }
    backend
        .definitions()
        .change(
            catalog ->
                stillFollowed(catalog, database, followed)
                    .map(now -> new CatalogChange.FollowTopics(database, now.withFaults(faults))),
            Deadline.after(LIMIT));
  }

  private boolean isDue(String database, Sources.TopicSummary topic) {
    Attempt last = failed.get(List.of(database, topic.name()));
    return last == null || (last.topicWasEmpty() && !isEmpty(topic));
  }

  /** Returns why the topic has no table, or null. */
  private @Nullable String attempt(
      String database, FollowedTopics followed, Sources.TopicSummary topic) {
    try {
      create(database, followed, topic.name());
      return null;
    } catch (HaliteException fault) {
      failed.put(List.of(database, topic.name()), new Attempt(clock.instant(), isEmpty(topic)));
      return fault.getMessage();
    }
  }

  private void create(String database, FollowedTopics followed, String topic) {
    List<Option> options =
        new ArrayList<>(List.of(new Option(NO_POSITION, SourceOptionsReader.KAFKA_TOPIC, topic)));
    followed.options().forEach((name, value) -> options.add(new Option(NO_POSITION, name, value)));
    Deadline deadline = Deadline.after(LIMIT);
    // The statement that set the prefix was checked for every topic under it.
    CatalogEditor editor = new CatalogEditor(backend, database, Permissions.EVERYTHING, deadline);
    TableCreation creation =
        new TableCreation(
            editor,
            new SourceStatements(editor, backend.sources(), deadline),
            CreateTable.inferring(NO_POSITION, followed.tableNameOf(topic), options));
    editor.change(
        catalog ->
            stillFollowed(catalog, database, followed)
                .filter(now -> now.wants(topic))
                .flatMap(
                    now -> {
                      requireRoom(catalog, database);
                      requireFreeName(catalog, database, now.tableNameOf(topic));
                      return creation.decide(catalog);
                    }));
  }

  private void requireRoom(Catalog catalog, String database) {
    if (catalog.tablesOf(database).size() >= mostTables) {
      throw ErrorCode.LIMIT_EXCEEDED.error(
          "Database %s has %d tables, and creates no more by itself. Drop those that you do not"
              + " need, or run CREATE TABLE for this topic.",
          database, catalog.tablesOf(database).size());
    }
  }

  private static void requireFreeName(Catalog catalog, String database, String name) {
    catalog.requireNoView(database, name);
    if (catalog.findTable(database, name).isPresent()) {
      throw ErrorCode.ALREADY_EXISTS.error(
          "Database %s already has a table %s. Rename that table, or run CREATE TABLE for this"
              + " topic under another name.",
          database, name);
    }
  }

  /** Empty if a statement has changed what the database follows since {@code seen} was read. */
  private static Optional<FollowedTopics> stillFollowed(
      Catalog catalog, String database, FollowedTopics seen) {
    return Optional.ofNullable(catalog.followed().get(database))
        .filter(now -> now.prefix().equals(seen.prefix()) && now.options().equals(seen.options()));
  }

  private static boolean isEmpty(Sources.TopicSummary topic) {
    return topic.records() == null || topic.records() == 0;
  }

  private static String withoutNumbers(String message) {
    return message.replaceAll("[\\d,]", "");
  }
}
