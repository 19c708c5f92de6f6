package dev.halite.documents.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Doubles;
import dev.halite.config.limits.Budget;
import dev.halite.documents.model.DocumentException;
import dev.halite.documents.model.Json;
import dev.halite.documents.model.Parameters;
import dev.halite.documents.tables.DatabaseScope;
import dev.halite.plan.predicates.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code counts}, {@code ranges} and {@code drilldown} of a search, on the values as they were
 * indexed.
 */
final class Facets {
  private static final Pattern RANGE =
      Pattern.compile("([\\[{])\\s*(\\S+)\\s+TO\\s+(\\S+?)\\s*([]}])");

  private final DatabaseScope scope;
  private final Budget budget;
  private final ObjectNode counts = Json.object();
  private final ObjectNode ranges = Json.object();
  private final List<Bucket> buckets = new ArrayList<>();
  private final List<JsonNode> drilldown = new ArrayList<>();

  private record Bucket(String field, String label, Range range) {}

  Facets(DatabaseScope scope, Parameters given) {
    this.scope = scope;
    budget = Budget.of(scope.deadline());
    JsonNode counted = given.json("counts");
    JsonNode ranged = given.json("ranges");
    JsonNode drilled = given.json("drilldown");
    if ((counted != null && !counted.isArray())
        || (ranged != null && !ranged.isObject())
        || (drilled != null && !drilled.isArray())) {
      throw DocumentException.badQuery("counts and drilldown take an array, and ranges an object.");
    }
    Stream.ofNullable(counted)
        .flatMap(JsonNode::valueStream)
        .forEach(field -> counts.putObject(field.asText()));
    Stream.ofNullable(ranged)
        .flatMap(JsonNode::propertyStream)
        .forEach(
            field ->
                field
                    .getValue()
                    .forEachEntry(
                        (label, range) -> {
                          buckets.add(new Bucket(field.getKey(), label, rangeOf(range.asText())));
                          ranges.withObjectProperty(field.getKey()).put(label, 0);
                        }));
    if (drilled != null && !drilled.isEmpty()) {
      (drilled.get(0).isArray() ? drilled.valueStream() : Stream.of(drilled))
          .forEach(drilldown::add);
    }
  }

  boolean isEmpty() {
    return counts.isEmpty() && buckets.isEmpty() && drilldown.isEmpty();
  }

  /** Whether a document has one of the values of each drilldown, {@code [field, value, ...]}. */
  boolean admits(IndexedFields fields) {
    return drilldown.stream()
        .allMatch(
            wanted ->
                valuesOf(fields, wanted.path(0).asText())
                    .anyMatch(value -> isAmong(value, wanted)));
  }

  private boolean isAmong(JsonNode value, JsonNode drilled) {
    budget.spend(drilled.size());
    return drilled.valueStream().skip(1).anyMatch(value::equals);
  }

  private Stream<JsonNode> valuesOf(IndexedFields fields, String name) {
    budget.spend(fields.values().size());
    return fields.valuesOf(name);
  }

  void count(IndexedFields fields) {
    counts.forEachEntry(
        (field, totals) ->
            valuesOf(fields, field)
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue)
                .distinct()
                .forEach(value -> increment((ObjectNode) totals, value)));
    for (Bucket bucket : buckets) {
      if (valuesOf(fields, bucket.field())
          .anyMatch(value -> value.isNumber() && bucket.range().contains(value.doubleValue()))) {
        increment(ranges.withObjectProperty(bucket.field()), bucket.label());
      }
    }
  }

  void addTo(ObjectNode reply) {
    if (!counts.isEmpty()) {
      reply.set("counts", counts);
    }
    if (!ranges.isEmpty()) {
      reply.set("ranges", ranges);
    }
  }

  private void increment(ObjectNode totals, String name) {
    if (!totals.has(name)) {
      scope.claimForReply(name.length());
    }
    totals.put(name, totals.path(name).asLong() + 1);
  }

  private static Range rangeOf(String text) {
    Matcher parts = RANGE.matcher(text);
    Double low = parts.matches() ? Doubles.tryParse(parts.group(2)) : null;
    Double high = low == null ? null : Doubles.tryParse(parts.group(3));
    if (high == null) {
      throw DocumentException.badRequest(
          "A range is written as [0 TO 10} or {10 TO Infinity], not as " + text);
    }
    return new Range(low, parts.group(1).equals("["), high, parts.group(4).equals("]"));
  }
}
