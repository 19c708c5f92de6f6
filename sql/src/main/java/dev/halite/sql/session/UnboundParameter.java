package dev.halite.sql.session;

import dev.halite.config.values.Type;

/**
 * Stands for a parameter's value while a statement is described. If its type is UNKNOWN, its first
 * use gives it one.
 */
public final class UnboundParameter {
  private Type type;

  public UnboundParameter(Type type) {
    this.type = type;
  }

  public Type type() {
    return type;
  }

  public void expect(Type wanted) {
    if (type.equals(Type.UNKNOWN)) {
      type = wanted;
    }
  }
}
