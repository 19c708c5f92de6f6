package dev.halite.serdes.mutations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Binary;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.mutations.Mutation;
import dev.halite.plan.mutations.MutationBatch;
import dev.halite.serdes.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MutationCodecTest {
  private static final Field A = new Field.Declared(1);
  private static final Mutation.Stamp STAMP = new Mutation.Stamp(1, false);
  private static final Table TABLE =
      Table.of(
          1,
          "default",
          "t",
          List.of(new Column(1, "a", Type.BIGINT)),
          new KeyLayout(null, List.of(new KeyLayout.Part(A, false))),
          4);

  private static Mutation put(long key, Object value) {
    return new Mutation.Put(
        List.of(key),
        List.of(new Mutation.Cell(new Field.Declared(2), value)),
        Mutation.Mode.MERGE,
        STAMP);
  }

  private static byte[] encode(MutationBatch batch) {
    ByteWriter body = new ByteWriter();
    batch.mutations().forEach(mutation -> MutationCodec.write(body, mutation));
    return MutationCodec.encode(batch.tableVersion(), batch.request(), body.toArray());
  }

  @Test
  void writesTheDocumentedExample() {
    assertThat(HexFormat.of().formatHex(encode(new MutationBatch(3, null, List.of(put(7, true))))))
        .isEqualTo("02030000020001030e010802");
    assertThat(MutationCodec.decode(HexFormat.of().parseHex("01030000020001030e010802")))
        .isEqualTo(MutationCodec.decode(HexFormat.of().parseHex("02030000020001030e010802")));
  }

  @Test
  void readsBackEveryKindOfMutation() {
    List<List<Object>> keys = List.of(List.of(1L));
    MutationBatch batch =
        new MutationBatch(
            9,
            new MutationBatch.Request("r", 2, true, -7, false),
            List.of(
                new Mutation.Put(
                    List.of(1L),
                    List.of(
                        new Mutation.Cell(new Field.WholeFamily(3), null),
                        new Mutation.Cell(new Field.Qualified(3, "q"), "v")),
                    Mutation.Mode.IF_ABSENT,
                    new Mutation.Stamp(-5, true)),
                new Mutation.Delete(keys, null, List.of(), 4L, STAMP),
                new Mutation.Delete(keys, Expression.TRUE, List.of(A), null, STAMP),
                new Mutation.Update(
                    keys,
                    Expression.TRUE,
                    List.of(new Mutation.Assignment(A, Expression.TRUE)),
                    STAMP)));
    assertThat(MutationCodec.decode(encode(batch))).isEqualTo(batch);
  }

  @Test
  void batchesKeepEachPartitionsOrderAndLeaveOutWhatIsTooLarge() {
    Map<Integer, List<Mutation>> received = new HashMap<>();
    Map<Integer, List<Mutation>> expected = new HashMap<>();
    MutationBatcher batcher =
        new MutationBatcher(
            TABLE,
            (partition, body) ->
                received
                    .computeIfAbsent(partition, unused -> new ArrayList<>())
                    .addAll(MutationCodec.decode(MutationCodec.encode(1, null, body)).mutations()));
    for (long key = 0; key < 20_000; key++) {
      batcher.add(put(key, "value"));
      expected
          .computeIfAbsent(TABLE.router().applyAsInt(List.of(key)), unused -> new ArrayList<>())
          .add(put(key, "value"));
    }
    assertThatThrownBy(
            () -> batcher.add(put(1, new Binary(new byte[RecordLimits.MOST_RECORD_BYTES / 2]))))
        .hasMessageContaining("limit");
    batcher.flush();
    assertThat(received).isEqualTo(expected);
  }
}
