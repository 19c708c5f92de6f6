package dev.halite.serdes.entries;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.values.Binary;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class MoveNoteTest {
  private static final Binary KEY = new Binary(new byte[] {7});

  @Test
  void hasTheDocumentedLayout() {
    MoveNote note = new MoveNote.Undo(2, 9, KEY, null);
    assertThat(HexFormat.of().formatHex(note.encodeKey())).isEqualTo("0002");
    assertThat(HexFormat.of().formatHex(note.encodeValue())).isEqualTo("01090107");
  }

  @Test
  void tellsItsKindsApart() {
    for (MoveNote note :
        List.of(
            new MoveNote.Mark(300, 1),
            new MoveNote.Undo(0, 1L << 40, KEY, null),
            new MoveNote.Undo(0, 1, KEY, KEY),
            new MoveNote.Undo(0, 1, KEY, new Binary(new byte[0])))) {
      assertThat(MoveNote.isKey(note.encodeKey())).isTrue();
      assertThat(MoveNote.decode(note.encodeKey(), note.encodeValue())).isEqualTo(note);
    }
  }
}
