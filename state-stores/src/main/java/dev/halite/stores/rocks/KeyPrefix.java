package dev.halite.stores.rocks;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import java.util.Arrays;
import java.util.List;

/** The bytes in front of each key of a store. A store that has an instance to itself has none. */
record KeyPrefix(byte[] bytes) {
  static final KeyPrefix NONE = new KeyPrefix(new byte[0]);

  boolean isEmpty() {
    return bytes.length == 0;
  }

  byte[] add(byte[] key) {
    return isEmpty() ? key : Bytes.concat(bytes, key);
  }

  List<byte[]> addToEach(List<byte[]> keys) {
    return isEmpty() ? keys : List.copyOf(Lists.transform(keys, this::add));
  }

  byte[] remove(byte[] key) {
    return isEmpty() ? key : Arrays.copyOfRange(key, bytes.length, key.length);
  }
}
