package dev.halite.benchmarks.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.benchmarks.datasets.FileDataset.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class FileDatasetTest {
  private static final String CSV =
      """
      Item no,Description,Quantity,Date,Unit price,Country
      7A,"red mug, large",6,12/1/2010 8:26,2.55,France
      8,blue cup,,12/13/2010 9:00,3,France
      """;

  @TempDir Path folder;

  @Test
  void columnsGetTypesAndRoles() throws IOException {
    Dataset data = read(CSV, Map.of());
    DatasetSchema schema = data.schema();

    assertThat(Stream.of(schema.term(), schema.number(), schema.time(), schema.text()))
        .extracting(DatasetSchema.Column::name)
        .containsExactly("c1_Itemno", "c5_Unitprice", "c4_Date", "c2_Description");
    assertThat(new String(data.event(1).value(), UTF_8))
        .isEqualTo(
            "{\"id\":\"fa5ad9a8-557e-3a84-8f23-e52d3d3adf77\",\"c1_Itemno\":\"8\",\"c2_Description\":\"blue"
                + " cup\",\"c3_Quantity\":null,"
                + "\"c4_Date\":1292230800000,\"c5_Unitprice\":3.0,\"c6_Country\":\"France\"}");
  }

  @Test
  void theStreamGoesOnWithNewKeys() throws IOException {
    Dataset data = read(CSV, Map.of());
    assertThat(data.event(3).key()).isEqualTo(3);
    assertThat(new String(data.event(3).value(), UTF_8))
        .startsWith("{\"id\":\"596be2d4-4fa5-3557-b02b-144ffde1014e\",\"c1_Itemno\":\"8\"");
  }

  @Test
  void aRoleCanBeGiven() throws IOException {
    assertThat(read(CSV, Map.of(Role.TERM, "Country")).schema().term().name())
        .isEqualTo("c6_Country");
  }

  @Test
  void aFileThatLacksAKindOfColumnIsRefused() {
    assertThatThrownBy(() -> read("a,b,c\nx y,z,1\n", Map.of())).hasMessageContaining("role TIME");
  }

  private Dataset read(String csv, Map<Role, String> roles) throws IOException {
    return FileDataset.read(Files.writeString(folder.resolve("data.csv"), csv), roles);
  }
}
