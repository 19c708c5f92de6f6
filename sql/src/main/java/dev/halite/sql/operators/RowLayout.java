package dev.halite.sql.operators;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The registers that make up a row which a step keeps or receives. */
final class RowLayout {
  private final Register[] registers;

  RowLayout(List<Register> registers) {
    this.registers = registers.toArray(Register[]::new);
  }

  int width() {
    return registers.length;
  }

  /** The current values, in an array with room for some more after them. */
  @Nullable Object[] capture(int spare) {
    @Nullable Object[] row = new Object[registers.length + spare];
    for (int i = 0; i < registers.length; i++) {
      row[i] = registers[i].value;
    }
    return row;
  }

  void restore(@Nullable Object[] row) {
    for (int i = 0; i < registers.length; i++) {
      registers[i].value = row[i];
    }
  }

  void load(List<@Nullable Object> row) {
    for (int i = 0; i < registers.length; i++) {
      registers[i].value = row.get(i);
    }
  }

  /** Sets the row that an outer join has for no match. */
  void clear() {
    for (Register register : registers) {
      register.clear();
    }
  }
}
