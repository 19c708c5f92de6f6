package dev.halite.topology.testing;

import java.util.Base64;
import java.util.Random;

public final class Texts {
  private Texts() {}

  /** Text that compression cannot shrink. */
  public static String noise(int characters) {
    byte[] bytes = new byte[characters / 4 * 3];
    new Random(characters).nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }
}
