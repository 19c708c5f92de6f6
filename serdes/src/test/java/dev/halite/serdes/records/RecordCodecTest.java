package dev.halite.serdes.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.catalog.CatalogChange;
import dev.halite.config.catalog.Table;
import dev.halite.config.columns.Column;
import dev.halite.config.columns.Field;
import dev.halite.config.indexes.Index;
import dev.halite.config.indexes.IndexLayout;
import dev.halite.config.indexes.TimePartitioning;
import dev.halite.config.keys.KeyLayout;
import dev.halite.config.values.Type;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.plan.expressions.SortKey;
import dev.halite.plan.partition.Access;
import dev.halite.plan.partition.KeyScan;
import dev.halite.plan.partition.Output;
import dev.halite.plan.partition.PartitionQuery;
import dev.halite.plan.partition.PartitionResult;
import dev.halite.plan.predicates.Condition;
import dev.halite.plan.predicates.Domain;
import dev.halite.plan.predicates.Range;
import dev.halite.serdes.RandomValues;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private static final Field A = new Field.Declared(1);

  private static <T> void assertRoundTrip(T value, Class<T> type) {
    assertThat(RecordCodec.message(type).decode(RecordCodec.message(type).encode(value)))
        .isEqualTo(value);
  }

  @Test
  void writesTheDocumentedExample() {
    assertThat(
            new String(
                RecordCodec.stored("field", 1, Field.class).encode(new Field.Declared(7)), UTF_8))
        .isEqualTo("\1{\"is\":\"Declared\",\"columnId\":7}");
  }

  @Test
  void keepsTheClassOfEveryValue() {
    Random random = new Random(1);
    List<List<Object>> rows =
        Stream.generate(
                () ->
                    RandomValues.TYPES.stream()
                        .map(type -> RandomValues.orNull(type, random))
                        .toList())
            .limit(200)
            .toList();
    assertRoundTrip(new PartitionResult(rows, List.of(), 3), PartitionResult.class);
  }

  @Test
  void carriesAQuery() {
    Expression.Reference a = new Expression.Reference(A, Type.DOUBLE);
    Condition filter =
        new Condition.AnyOf(
            List.of(
                new Condition.Within(a, new Domain(List.of(Range.point(Double.NaN)), true)),
                new Condition.Holds(
                    new Expression.Call(
                        Operator.EQUAL,
                        List.of(a, new Expression.Literal(null, Type.UNKNOWN)),
                        Type.BOOLEAN))));
    Output output =
        new Output.Rows(
            List.of(new Expression.Score(Expression.Match.unfolded(A, "standard", "mug"))),
            List.of(new SortKey(a, true)),
            Arrays.asList(1L, null),
            5);
    assertRoundTrip(
        new PartitionQuery(
            new Access.TableScan(KeyScan.EVERYTHING), filter, output, 1, null, List.of(), 9),
        PartitionQuery.class);
  }

  @Test
  void carriesADefinition() {
    KeyLayout key =
        new KeyLayout(new KeyLayout.Hash(32, List.of(A)), List.of(new KeyLayout.Part(A, true)));
    IndexLayout layout =
        new IndexLayout.Search(
            List.of(new IndexLayout.SearchColumn(A, null)),
            List.of(new IndexLayout.PartitionKey(null, 2)),
            4,
            new TimePartitioning(A, TimeUnit.SECONDS, 1, 2, 3, null, 4));
    Table table =
        Table.of(1, "default", "t", List.of(new Column(1, "a", Type.BIGINT)), key, 8)
            .withIndexes(
                List.of(new Index(2, "i", Index.State.BUILDING, Index.State.ACTIVE, layout)));
    assertRoundTrip(new CatalogChange.PutTable(table), CatalogChange.class);
  }

  @Test
  void aMessageMayQuoteHalfOfASurrogatePair() {
    RecordCodec<String> codec = RecordCodec.message(String.class);

    assertThat(codec.decode(codec.encode("cut \uD83D here"))).isEqualTo("cut \uFFFD here");
  }
}
