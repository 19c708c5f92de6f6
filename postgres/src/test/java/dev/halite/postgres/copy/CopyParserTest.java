package dev.halite.postgres.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.halite.config.limits.MemoryAccount;
import dev.halite.postgres.wire.MessageWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyParserTest {
  private static final int HEADER_BYTES = 5;
  private static final String ALPHABET = "a,;\"'\\.N\t\n\r \u00e9";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "format=text",
        "delimiter=; null=",
        "format=csv",
        "format=csv quote=' escape=\\ null=N"
      })
  void readsWhatTheFormatWritesWhereverTheDataIsCut(String options) {
    CopyFormat format = CopyFormat.of(Splitter.on(' ').withKeyValueSeparator('=').split(options));
    Random random = new Random(options.hashCode());
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < 2_000; row++) {
      // Where NULL is empty, the text format cannot tell it from empty text.
      int shortest = !format.csv() && format.nullText().isEmpty() ? 1 : 0;
      rows.add(
          Stream.generate(
                  () ->
                      random.nextInt(8) == 0
                          ? null
                          : random
                              .ints(random.nextInt(shortest, 5), 0, ALPHABET.length())
                              .mapToObj(i -> ALPHABET.substring(i, i + 1))
                              .collect(joining()))
              .limit(1 + row % 3)
              .toList());
    }
    assertThat(parse(format, written(format, rows), random)).isEqualTo(rows);
  }

  @Test
  void takesEscapesAnyLineBreakAndTheEndMark() {
    assertThat(
            parse(
                CopyFormat.of(Map.of("header", "on")),
                "head\r\n\\101\\x42\\q\t\\N\r\\\\N\n\\.\n",
                new Random(1)))
        .containsExactly(Arrays.asList("ABq", null), List.of("\\N"));
  }

  @Test
  void refusesDataThatWouldBeLostOrHasNoEnd() {
    CopyFormat csv = CopyFormat.of(Map.of("format", "csv"));
    assertThatThrownBy(() -> parse(csv, "a\n\\.\nb\n", new Random(1)))
        .hasMessageContaining("follows the end mark");
    assertThatThrownBy(() -> parse(csv, "\"a\n", new Random(1))).hasMessageContaining("not closed");
    assertThatThrownBy(() -> parse(csv, "a".repeat(5_000), new Random(1)))
        .hasMessageContaining("longer than");
  }

  private static List<List<String>> parse(CopyFormat format, String data, Random random) {
    List<List<String>> rows = new ArrayList<>();
    CopyParser parser = new CopyParser(format, 2_000, MemoryAccount.unlimited(), rows::add);
    byte[] bytes = data.getBytes(UTF_8);
    int at = 0;
    while (at < bytes.length) {
      int length = Math.min(bytes.length - at, random.nextInt(5));
      parser.accept(ByteBuffer.wrap(bytes, at, length));
      at += length;
    }
    parser.finish();
    return rows;
  }

  private static String written(CopyFormat format, List<List<String>> rows) {
    StringBuilder data = new StringBuilder();
    MessageWriter out =
        new MessageWriter(
            (bytes, length) ->
                data.append(new String(bytes, HEADER_BYTES, length - HEADER_BYTES, UTF_8)));
    for (List<String> row : rows) {
      format.write(row, out.begin('d'));
      out.end();
      out.flush();
    }
    return data.toString();
  }
}
