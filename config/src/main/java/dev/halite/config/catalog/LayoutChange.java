package dev.halite.config.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A change of a table's partitions, pool, key or column type. The rows are copied to a hidden
 * <em>shadow</em> table, which then takes the table's name and sources. The original stays for a
 * while as a hidden <em>retired</em> table. Both tables hold this record.
 *
 * @param statement what follows {@code ALTER TABLE t}, as the user wrote it
 * @param originId the id of the table whose rows are copied
 * @param targetId the id of the shadow
 * @param key the primary key of the shadow
 * @param republishes whether the change topic needs every row again
 * @param attempt how often the change has entered {@link Phase#DRAINING}
 * @param message why the change failed, or why its last attempt to switch was given up
 */
public record LayoutChange(
    @JsonProperty("statement") String statement,
    @JsonProperty("originId") long originId,
    @JsonProperty("targetId") long targetId,
    @JsonProperty("key") KeyLayout key,
    @JsonProperty("retyping") @Nullable Retyping retyping,
    @JsonProperty("republishes") boolean republishes,
    @JsonProperty("phase") Phase phase,
    @JsonProperty("attempt") int attempt,
    @JsonProperty("message") @Nullable String message) {

  /** How long a retired table stays. It must outlast its records of request ids. */
  public static final Duration RETIREMENT = Duration.ofMinutes(11);

  /**
   * A column's new type.
   *
   * @param using the bound USING expression in its stored form, if there is one
   */
  public record Retyping(
      @JsonProperty("column") Field.Declared column,
      @JsonProperty("type") Type type,
      @JsonProperty("using") @Nullable Binary using) {}

  /** The phases, in their order. A switch that takes too long goes back to COPYING. */
  public enum Phase {
    /** The original sends its stored rows, and each row that changes, to the shadow. */
    @JsonProperty("COPYING")
    COPYING,
    /** Sources wait, and every write waits for its outcome, so that the original can run dry. */
    @JsonProperty("DRAINING")
    DRAINING,
    /**
     * The original queues what still arrives, and new statements wait, while the shadow is checked.
     */
    @JsonProperty("SEALED")
    SEALED,
    /** The tables are swapped, and the rejects and the change topic are being brought in line. */
    @JsonProperty("FINISHING")
    FINISHING,
    @JsonProperty("DONE")
    DONE,
    @JsonProperty("FAILED")
    FAILED,
    @JsonProperty("CANCELLED")
    CANCELLED;

    /** Whether the original sends its rows to the shadow. */
    public boolean isCopying() {
      return this == COPYING || isSwitching();
    }

    public boolean isSwitching() {
      return this == DRAINING || this == SEALED;
    }

    public boolean isSwapped() {
      return this == FINISHING || this == DONE;
    }

    public boolean isRunning() {
      return isCopying() || this == FINISHING;
    }
  }

  public LayoutChange in(Phase next, @Nullable String newMessage) {
    return new LayoutChange(
        statement,
        originId,
        targetId,
        key,
        retyping,
        republishes,
        next,
        next == Phase.DRAINING ? attempt + 1 : attempt,
        newMessage);
  }

  /** The original with the new key and columns. A table that gets a key loses its row ids. */
  public Table appliedTo(Table original) {
    List<Column> columns = new ArrayList<>();
    for (Column column : original.columns()) {
      boolean inKey = key.positionOf(column.field()) >= 0;
      if (retyping != null && retypes(column.field())) {
        columns.add(column.retyped(retyping.type(), false));
      } else if (inKey || !column.hidden()) {
        columns.add(inKey ? column.retyped(column.type(), false) : column);
      }
    }
    return original.withFields(List.copyOf(columns), original.families()).withKey(key);
  }

  public boolean retypes(Field field) {
    return retyping != null && retyping.column().equals(field);
  }

  /** Whether the key has the same columns as before, in any order and of any type. */
  public boolean keepsKeyColumnsOf(Table original) {
    return Set.copyOf(key.fields()).equals(Set.copyOf(original.key().fields()));
  }

  /** Whether each row's key is the same list of values as before. */
  public boolean keepsKeysOf(Table original) {
    return key.fields().equals(original.key().fields())
        && key.fields().stream().noneMatch(this::retypes);
  }

  /** The obstacle that a source reports while it waits for this attempt to switch. */
  public String sourceObstacle() {
    return "The table is switching to its new layout (change %x, attempt %d)."
        .formatted(targetId, attempt);
  }
}
