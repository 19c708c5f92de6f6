package dev.halite.serdes.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.values.Binary;
import dev.halite.plan.mutations.Origin;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowCodecTest {
  private static final HexFormat HEX = HexFormat.of();

  @Test
  void aFamilyHasTheDocumentedBytes() {
    Cells family =
        new Cells(
            Tombstone.NONE,
            List.of(
                new Cell(
                    name("a"), Tombstone.NONE, List.of(new Version(3, 7L), new Version(2, 5L)))));

    assertThat(HEX.formatHex(EncodedCells.of(family).toArray()))
        .isEqualTo("01" + "06" + "02" + "0261" + "04" + "00030e" + "01030a");
  }

  @Test
  void aHeadHasTheDocumentedBytes() {
    Cell column =
        new Cell(new Binary(new byte[] {2}), Tombstone.NONE, List.of(new Version(3, true)));
    Cells declared = new Cells(Tombstone.NONE, List.of(column));
    RowHead head =
        new RowHead(
            0,
            RowHead.NOT_QUEUED,
            Tombstone.NONE,
            null,
            List.of(FamilySummary.of(0, declared)),
            List.of(),
            EncodedCells.of(declared));

    assertThat(HEX.formatHex(head.encode()))
        .isEqualTo("02" + "04" + "00" + "01" + "010600" + "0106020502");
    RowHead released =
        RowHead.decode(HEX.parseHex("01" + "04" + "00" + "01" + "010600" + "0106020502"));
    assertThat(released.declared().decode()).isEqualTo(declared);
    assertThat(released.provenances()).containsExactly(Provenance.UNMARKED);
    assertThat(RowHead.decode(released.encode()).provenances())
        .containsExactly(Provenance.UNMARKED);
  }

  @Test
  void anImageHasTheDocumentedBytes() {
    Cell column =
        new Cell(new Binary(new byte[] {2}), Tombstone.NONE, List.of(new Version(3, true)));
    EncodedCells declared = EncodedCells.of(new Cells(Tombstone.NONE, List.of(column)));

    assertThat(
            HEX.formatHex(
                new RowImage(Tombstone.NONE, null, List.of(), Map.of(0, declared)).encode()))
        .isEqualTo("02" + "00" + "00" + "00" + "05" + "0106020502");
    RowImage released = RowImage.decode(HEX.parseHex("01" + "00" + "00" + "05" + "0106020502"));
    assertThat(released.families().get(0).decode()).isEqualTo(declared.decode());
    assertThat(released.provenances()).containsExactly(Provenance.UNMARKED);
  }

  @Test
  void aDeletedRowKeepsItsBytes() {
    RowHead head =
        new RowHead(
            2,
            9,
            new Tombstone(4, 5),
            6L,
            List.of(new FamilySummary(3, Long.MAX_VALUE, Long.MIN_VALUE, 1)),
            List.of(new Provenance(new Origin(7, 1, 2, 3, 4, 5, 6), false, true, "k")),
            null);

    assertThat(HEX.formatHex(head.encode()))
        .isEqualTo("020b0212080a030c010e02" + "01" + "06" + "07030203080504" + "016b");
    assertThat(RowHead.decode(head.encode())).isEqualTo(head);
  }

  @Test
  void anyFamilyComesBackWholeAndCellByCell() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<Cell> cells = new ArrayList<>();
      for (char letter = 'a'; letter < 'k'; letter += (char) (1 + random.nextInt(3))) {
        List<Version> versions =
            random
                .longs(random.nextInt(4))
                .mapToObj(time -> new Version(time, time % 2 == 0 ? (Object) time : "é" + time))
                .toList();
        cells.add(new Cell(name("" + letter), tombstone(random), versions));
      }
      Cells family = new Cells(tombstone(random), cells);
      byte[] bytes = EncodedCells.of(family).toArray();

      assertThat(new EncodedCells(bytes, 0).decode()).isEqualTo(family);
      assertThat(new EncodedCells(bytes, 0).versionsOf(name("z"))).isEmpty();
      for (Cell cell : cells) {
        assertThat(new EncodedCells(bytes, 0).versionsOf(cell.name())).isEqualTo(cell.versions());
      }
    }
  }

  @Test
  void newerFormatsAreRefusedByName() {
    assertThatThrownBy(() -> RowHead.decode(new byte[] {3, 0}))
        .hasMessageContaining("row has format version 3");
    assertThatThrownBy(() -> new EncodedCells(new byte[] {1, 2, 0}, 1).decode())
        .hasMessageContaining("family of a row has format version 2");
  }

  private static Tombstone tombstone(Random random) {
    return random.nextBoolean()
        ? Tombstone.NONE
        : new Tombstone(random.nextLong(), random.nextInt());
  }

  private static Binary name(String text) {
    return new Binary(text.getBytes(UTF_8));
  }
}
