package dev.halite.config.values;

/** A JSON value as valid, compact text. Equality is by that text; see {@link JsonOrder}. */
public record JsonText(String text) {
  @Override
  public String toString() {
    return text;
  }
}
