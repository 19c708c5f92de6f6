package dev.halite.benchmarks.datasets;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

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

  byte[] json() {
    try {
      return JSON.writeValueAsBytes(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
