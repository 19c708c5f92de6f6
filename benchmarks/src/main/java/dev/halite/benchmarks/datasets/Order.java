package dev.halite.benchmarks.datasets;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.halite.benchmarks.harness.InputTopic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * One event, which holds the whole order in its latest state.
 *
 * @param price in cents
 * @param orderTime in epoch milliseconds
 * @param revision the number of the event among all that were generated
 */
public record Order(
    long customerId,
    long id,
    String storeId,
    String goodsId,
    long price,
    long quantity,
    String status,
    long orderTime,
    long revision,
    String note) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public Order withId(long newId) {
    return new Order(
        customerId, newId, storeId, goodsId, price, quantity, status, orderTime, revision, note);
  }

  /** The order as JSON, with its id for a key. */
  public InputTopic.Event event() {
    return new InputTopic.Event(id, json(this));
  }

  /** The same with one more field. */
  public InputTopic.Event eventWith(Map<String, Object> changed) {
    ObjectNode fields = JSON.valueToTree(this);
    changed.forEach(fields::putPOJO);
    return new InputTopic.Event(id, json(fields));
  }

  private static byte[] json(Object value) {
    try {
      return JSON.writeValueAsBytes(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
