package dev.halite.topology.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.halite.topology.kafka.TopicIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * The furthest position that this node has read for each partition of each source. A position never
 * goes back, so a logged position that is earlier shows that Kafka has lost the log's end.
 *
 * <p>A file keeps them across restarts, each as a line of source id, partition, topic id and
 * offset. A line that cannot be read is left out, since the file only adds a check.
 */
final class SeenPositions {
  private static final Pattern LINE =
      Pattern.compile("(\\d{1,18}) (\\d{1,9}) ([\\w-]{22}) (\\d{1,18})");

  private final Path file;
  private final NavigableMap<SourcePosition.Key, Seen> seen =
      new TreeMap<>(
          Comparator.comparingLong(SourcePosition.Key::sourceId)
              .thenComparingInt(SourcePosition.Key::partition));
  private boolean unsaved;

  private record Seen(Uuid topicId, long offset) {
    boolean isAfter(SourcePosition position) {
      return offset > position.offset() && !TopicIds.differ(topicId, position.topicId());
    }
  }

  SeenPositions(Path file) throws IOException {
    this.file = file;
    for (String line :
        Files.exists(file) ? Files.readAllLines(file, ISO_8859_1) : List.<String>of()) {
      Matcher parts = LINE.matcher(line);
      if (parts.matches()) {
        seen.put(
            new SourcePosition.Key(
                Long.parseLong(parts.group(1)), Integer.parseInt(parts.group(2))),
            new Seen(Uuid.fromString(parts.group(3)), Long.parseLong(parts.group(4))));
      }
    }
  }

  /** Notes a record of the log; null is a tombstone. */
  synchronized void note(SourcePosition.Key key, @Nullable SourcePosition position) {
    Seen earlier = seen.get(key);
    if (position == null) {
      unsaved |= seen.remove(key) != null;
    } else if (earlier == null || !earlier.isAfter(position)) {
      Seen next = new Seen(position.topicId(), position.offset());
      unsaved |= !next.equals(seen.put(key, next));
    }
  }

  /**
   * The partitions of a source whose logged position is missing, or earlier than one that was seen.
   */
  synchronized Set<Integer> lostBy(
      long sourceId, Function<SourcePosition.Key, @Nullable SourcePosition> logged) {
    return seen
        .subMap(new SourcePosition.Key(sourceId, 0), new SourcePosition.Key(sourceId + 1, 0))
        .entrySet()
        .stream()
        .filter(
            each ->
                Optional.ofNullable(logged.apply(each.getKey()))
                    .map(each.getValue()::isAfter)
                    .orElse(true))
        .map(each -> each.getKey().partition())
        .collect(Collectors.toSet());
  }

  synchronized void save() throws IOException {
    if (unsaved) {
      StringBuilder lines = new StringBuilder();
      seen.forEach(
          (key, at) ->
              lines.append(
                  key.sourceId()
                      + " "
                      + key.partition()
                      + " "
                      + at.topicId()
                      + " "
                      + at.offset()
                      + "\n"));
      Path draft = Files.writeString(file.resolveSibling(file.getFileName() + ".new"), lines);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      unsaved = false;
    }
  }
}
