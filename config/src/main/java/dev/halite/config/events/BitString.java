package dev.halite.config.events;

import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A string of bits, as Debezium writes it: the lowest byte first. A numeric or boolean column takes
 * the unsigned number, and any other column takes the bytes.
 */
record BitString(Binary bytes) implements LogicalValue {
  @Override
  public Object valueFor(Type column) {
    if (!column.isNumeric() && column.kind() != Type.Kind.BOOLEAN) {
      return bytes;
    }
    byte[] lowestFirst = bytes.bytes();
    byte[] highestFirst = new byte[lowestFirst.length];
    for (int i = 0; i < lowestFirst.length; i++) {
      highestFirst[i] = lowestFirst[lowestFirst.length - 1 - i];
    }
    Decimals.requireBounded(highestFirst);
    return new BigDecimal(new BigInteger(1, highestFirst));
  }
}
