package dev.halite.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.halite.config.settings.Setting;
import dev.halite.testkit.Manual;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SettingsManualTest {
  @Test
  void theManualListsEverySettingWithItsDefault() throws IOException {
    assertThat(Manual.rowsUnder("settings.md", "| Setting | Default | Meaning |"))
        .containsExactlyElementsOf(Setting.all().stream().map(SettingsManualTest::rowOf).toList());
  }

  private static String rowOf(Setting<?> setting) {
    return "| `%s` | %s | %s |"
        .formatted(
            setting.name(),
            setting.defaultText().map(text -> "`" + text + "`").orElse("none"),
            setting.description());
  }
}
