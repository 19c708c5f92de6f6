package dev.halite.server.compatibility;

import static dev.halite.server.testing.ProductClasses.HALITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.halite.connectors.sink.HaliteSinkConnector;
import dev.halite.serdes.bytes.Format;
import dev.halite.serdes.records.RecordCodec;
import dev.halite.testkit.Manual;
import java.io.IOException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the manual's lists of stored formats and of public types true. */
class CompatibilityManualTest {
  private static final String CONNECTORS = "dev.halite.connectors.";

  @Test
  void listsEveryStoredFormatWithItsVersion() throws IOException {
    assertThat(Manual.rowsUnder("compatibility.md", "| Format |"))
        .map(row -> row.substring(0, row.indexOf("` |") + 3))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(Formats.constants(Format.class), Formats.constants(RecordCodec.class))
                .map(
                    field ->
                        "| %s | %d | `%s` |"
                            .formatted(
                                Formats.formatOf(field).name(),
                                Formats.formatOf(field).version(),
                                field.getOwner().getSimpleName()))
                .toList());
  }

  @Test
  void everyStoredFormatIsCheckedByItsReaderAndRefusesANewerVersionByName() {
    assertThat(Formats.constants(Format.class))
        .allSatisfy(
            field -> {
              Format format = Formats.formatOf(field);
              assertThat(field.getAccessesToSelf())
                  .as("code that opens a " + format.name())
                  .flatMap(access -> access.getOrigin().getMethodCallsFromSelf())
                  .anyMatch(
                      call ->
                          call.getTargetOwner().isEquivalentTo(Format.class)
                              && call.getName().equals("open"));
              assertThatThrownBy(() -> format.open(new byte[] {(byte) (format.version() + 1)}))
                  .hasMessageContaining(
                      format.name() + " has format version " + (format.version() + 1));
            });
  }

  @Test
  void listsEveryPublicTypeWithItsMethods() throws IOException {
    List<String> rows =
        HALITE.stream()
            .filter(
                type ->
                    type.getPackageName().equals(CONNECTORS + "client")
                        || type.isEquivalentTo(HaliteSinkConnector.class))
            .<Class<?>>map(JavaClass::reflect)
            .filter(CompatibilityManualTest::isPublic)
            .map(CompatibilityManualTest::rowOf)
            .sorted()
            .toList();

    assertThat(String.join("\n", Manual.rowsUnder("compatibility.md", "| Type, in")))
        .isEqualTo(String.join("\n", rows));
  }

  private static boolean isPublic(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass()));
  }

  private static String rowOf(Class<?> type) {
    Stream<String> members =
        type.isEnum()
            ? Stream.of(type.getEnumConstants()).map(Object::toString)
            : Stream.<Member>concat(
                    Stream.of(type.getDeclaredFields()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> Modifier.isPublic(member.getModifiers()))
                .map(Member::getName)
                .filter(name -> !Set.of("equals", "hashCode", "toString").contains(name));
    return "| `%s` | %s |"
        .formatted(
            type.getCanonicalName().substring(CONNECTORS.length()),
            members.distinct().sorted().collect(Collectors.joining("`, `", "`", "`")));
  }
}
