package dev.halite.server.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.halite.cli.backup.BackupManifest;
import dev.halite.config.catalog.Table;
import dev.halite.plan.expressions.Expression;
import dev.halite.plan.expressions.Operator;
import dev.halite.serdes.records.RecordCodec;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Pins what release 0.1 stored as JSON. Each line of a golden file follows the version byte 1, and
 * together the lines hold every stored type, field and enum constant of that release.
 */
class GoldenTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Stream<Path> goldenFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/golden/0.1"))) {
      return files.toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("goldenFiles")
  void everyValueIsReadIntoTheFieldThatItIsWrittenFrom(Path file) throws IOException {
    String name = file.getFileName().toString().replace(".jsonl", "").replace('-', ' ');
    RecordCodec<?> codec =
        codecs().filter(each -> each.format().name().equals(name)).findAny().orElseThrow();
    for (String line : Files.readAllLines(file)) {
      byte[] again = rewrite(codec, Bytes.concat(new byte[] {1}, line.getBytes(UTF_8)));
      assertHolds(JSON.readTree(again, 1, again.length - 1), JSON.readTree(line), name);
    }
  }

  @Test
  void everyStoredTypeFieldAndConstantHasADeclaredName() {
    Set<Class<?>> types = new HashSet<>();
    codecs().forEach(codec -> collect(codec.type(), types));
    collect(BackupManifest.class, types);
    assertThat(types).contains(Table.class, Operator.class);
    for (Class<?> type : types) {
      for (Field field : type.getDeclaredFields()) {
        if (field.isEnumConstant()
            || (type.isRecord() && !Modifier.isStatic(field.getModifiers()))) {
          assertThat(field.getAnnotation(JsonProperty.class)).as(field.toString()).isNotNull();
        }
      }
      if (type.isRecord() && Stream.of(type.getInterfaces()).anyMatch(Class::isSealed)) {
        assertThat(type.getAnnotation(JsonTypeName.class)).as(type.getName()).isNotNull();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0.1/data.zip, a7cddaf1e054e2fb441ed205ff28c5a22a033581c36eac254ea63287395afefc",
    "0.1/backup.zip, f1dda27ed207e19b173b7669ad6bdd3fd8ff7276fd0bf7be87d6ae7c8ad83871",
    "0.1-json-indexes/data.zip,"
        + " a448ff9b794131a23c7f291223a24088fe7d04f6291efb65d2e695cf67fa01d4",
    "0.1-json-indexes/backup.zip,"
        + " 2fcf7ced96b106b16667b759dfd9e70ff3363c000b71b1611371d635d1145e25",
    "0.2/data.zip, f674d0a536fc98f959e58e646e666673d6f1986f85154ebebe95144ad30ff844",
    "0.2/backup.zip, 884d80281cd4b4e813e4b1eb4f2381a5e90a3564ad52949b812ffa13badb312d"
  })
  void theArchivesOfAReleaseNeverChange(String file, String sha256) throws IOException {
    assertThat(Hashing.sha256().hashBytes(Files.readAllBytes(Archives.FOLDER.resolve(file))))
        .hasToString(sha256);
  }

  private static Stream<RecordCodec<?>> codecs() {
    return Formats.constants(RecordCodec.class)
        .map(field -> (RecordCodec<?>) Formats.valueOf(field));
  }

  private static <T> byte[] rewrite(RecordCodec<T> codec, byte[] bytes) {
    return codec.encode(codec.decode(bytes));
  }

  /** Later versions may add fields. */
  private static void assertHolds(JsonNode now, JsonNode golden, String path) {
    if (golden.has("analyzer") && golden.has("search")) {
      assertHolds(now, migratedMatch(golden), path);
    } else if (golden.isObject()) {
      golden
          .properties()
          .forEach(
              field ->
                  assertHolds(
                      now.path(field.getKey()), field.getValue(), path + "." + field.getKey()));
    } else if (golden.isArray()) {
      assertThat(now).as(path).hasSameSizeAs(golden);
      for (int i = 0; i < golden.size(); i++) {
        assertHolds(now.get(i), golden.get(i), path);
      }
    } else {
      assertThat(now).as(path).isEqualTo(golden);
    }
  }

  /** A search of one field is now a search of a list of columns. */
  private static JsonNode migratedMatch(JsonNode old) {
    ObjectNode match = old.<ObjectNode>deepCopy().retain("is");
    match
        .putArray("columns")
        .addObject()
        .put("analyzer", old.get("analyzer").asText())
        .put("folded", false)
        .set("field", old.get("field"));
    match.putObject("text").set("text", old.get("search"));
    return match;
  }

  private static void collect(Type type, Set<Class<?>> found) {
    if (type instanceof ParameterizedType generic) {
      Stream.of(generic.getActualTypeArguments()).forEach(each -> collect(each, found));
    } else if (type instanceof Class<?> own
        && own.getName().startsWith("dev.halite")
        && found.add(own)) {
      if (own.isRecord()) {
        Stream.of(own.getRecordComponents())
            .map(RecordComponent::getGenericType)
            .forEach(each -> collect(each, found));
      } else if (own.isInterface()) {
        // These two never leave the node that runs a query.
        Stream.of(own.getPermittedSubclasses())
            .filter(each -> each != Expression.Variable.class && each != Expression.Subquery.class)
            .forEach(each -> collect(each, found));
      }
    }
  }
}
