package dev.halite.server.debezium;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The seeded life of a table whose key is {@code id}, and in which {@code code} is unique. Ids and
 * codes are few, so that a row often takes one that another has just left.
 *
 * @param initial the rows that the connector finds
 * @param acts what follows. Mirrors are compared after each, since a truncate hides earlier faults.
 */
record TableHistory(List<PostgresRow> initial, List<Act> acts) {
  static final Set<PostgresColumn> FIRST_COLUMNS =
      EnumSet.complementOf(EnumSet.of(PostgresColumn.POINTS));

  /** Transactions, and the rows that they leave. */
  record Act(List<List<TableChange>> transactions, List<PostgresRow> rows) {}

  /** The property {@code halite.test.seed} chooses other histories. */
  static long seedFor(EventForm form) {
    return Long.getLong("halite.test.seed", 1) * EventForm.values().length
        + List.of(EventForm.values()).indexOf(form);
  }

  static TableHistory of(EventForm form) {
    Author author = new Author(new Random(seedFor(form)));
    Stream.generate(author::insert).limit(30).forEach(insert -> {});
    List<PostgresRow> initial = author.rows();

    author.change(200);
    Act first = author.endAct();

    author.change(40);
    if (!form.isFlattened()) {
      author.truncate();
    }
    author.change(160);
    author.addColumn();
    author.change(30);
    author.snapshot();
    author.change(70);
    return new TableHistory(initial, List.of(first, author.endAct()));
  }

  /** Invents changes, and applies them to a plain model of the table. */
  private static final class Author {
    private static final int KEYS = 90;
    private static final int FEWEST_ROWS = 10;
    private static final int MOST_ROWS = 70;

    private final Random random;
    private final NavigableMap<Integer, PostgresRow> table = new TreeMap<>();
    private final Set<PostgresColumn> columns = EnumSet.copyOf(FIRST_COLUMNS);
    private final List<List<TableChange>> transactions = new ArrayList<>();

    Author(Random random) {
      this.random = random;
    }

    List<PostgresRow> rows() {
      return List.copyOf(table.values());
    }

    Act endAct() {
      Act act = new Act(List.copyOf(transactions), rows());
      transactions.clear();
      return act;
    }

    void change(int count) {
      Stream.generate(this::transaction).limit(count).forEach(transactions::add);
    }

    /** The transaction has a row on either side of the truncate. */
    void truncate() {
      TableChange lost = insert();
      table.clear();
      transactions.add(List.of(lost, new TableChange.Truncate(), insert()));
    }

    void addColumn() {
      columns.add(PostgresColumn.POINTS);
      table.replaceAll(
          (id, row) -> row.with(PostgresColumn.POINTS, PostgresColumn.POINTS.defaultText()));
      transactions.add(List.of(new TableChange.AddColumn(PostgresColumn.POINTS)));
    }

    void snapshot() {
      transactions.add(List.of(new TableChange.Snapshot(rows())));
    }

    private List<TableChange> transaction() {
      int choice = random.nextInt(20);
      if (table.size() < FEWEST_ROWS || (choice < 5 && table.size() < MOST_ROWS)) {
        return List.of(insert());
      }
      PostgresRow row = anyRow();
      if (choice < 7) {
        table.remove(row.id());
        return List.of(new TableChange.Delete(row));
      } else if (choice < 12) {
        return List.of(update(row, edited(row)));
      } else if (choice < 18) {
        return moves(row, choice < 16 ? 1 : random.nextInt(2, 5));
      }
      PostgresRow other = pick(rows().stream().filter(each -> each.id() != row.id()).toList());
      return choice == 18 ? swapCodes(row, other) : swapIds(row, other);
    }

    TableChange insert() {
      PostgresRow row = new PostgresRow(Map.of());
      for (PostgresColumn column : columns) {
        row = row.with(column, valueFor(column));
      }
      table.put(row.id(), row);
      return new TableChange.Insert(row);
    }

    private TableChange update(PostgresRow before, PostgresRow after) {
      table.remove(before.id());
      table.put(after.id(), after);
      return new TableChange.Update(before, after);
    }

    private PostgresRow edited(PostgresRow row) {
      PostgresColumn column = pick(columns.stream().filter(each -> !each.isKey()).toList());
      return row.with(column, valueFor(column));
    }

    /** Changes one or two of a row's key columns, so many times. */
    private List<TableChange> moves(PostgresRow start, int count) {
      List<PostgresColumn> keys = columns.stream().filter(PostgresColumn::isKey).toList();
      List<TableChange> moves = new ArrayList<>();
      for (PostgresRow row = start; moves.size() < count; ) {
        PostgresRow moved = random.nextInt(3) == 0 ? edited(row) : row;
        for (int changed = random.nextInt(1, 3); changed > 0; changed--) {
          PostgresColumn key = pick(keys);
          moved = moved.with(key, valueFor(key));
        }
        moves.add(update(row, moved));
        row = moved;
      }
      return moves;
    }

    /** Between the two statements both rows have one code, as a deferred constraint allows. */
    private List<TableChange> swapCodes(PostgresRow one, PostgresRow other) {
      return List.of(
          update(one, one.with(PostgresColumn.CODE, other.get(PostgresColumn.CODE))),
          update(other, other.with(PostgresColumn.CODE, one.get(PostgresColumn.CODE))));
    }

    private List<TableChange> swapIds(PostgresRow one, PostgresRow other) {
      PostgresRow aside = one.with(PostgresColumn.ID, valueFor(PostgresColumn.ID));
      return List.of(
          update(one, aside),
          update(other, other.with(PostgresColumn.ID, one.get(PostgresColumn.ID))),
          update(aside, aside.with(PostgresColumn.ID, other.get(PostgresColumn.ID))));
    }

    private String valueFor(PostgresColumn column) {
      return switch (column) {
        case ID -> unused(column, () -> Integer.toString(random.nextInt(KEYS)));
        case CODE -> unused(column, () -> "c" + random.nextInt(KEYS));
        case TENANT -> Integer.toString(random.nextInt(4));
        default -> {
          int choice = random.nextInt(6);
          if (choice == 0) {
            yield null;
          }
          yield choice == 1 && column.type.canBeLarge()
              ? column.type.large(random)
              : column.type.sample(random);
        }
      };
    }

    private String unused(PostgresColumn column, Supplier<String> candidates) {
      return Stream.generate(candidates)
          .filter(text -> table.values().stream().noneMatch(row -> text.equals(row.get(column))))
          .findFirst()
          .orElseThrow();
    }

    private PostgresRow anyRow() {
      return pick(rows());
    }

    private <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }
  }
}
