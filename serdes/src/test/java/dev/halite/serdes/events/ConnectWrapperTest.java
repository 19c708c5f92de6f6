package dev.halite.serdes.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.config.events.ObjectFields;
import dev.halite.config.events.TreeJson;
import dev.halite.config.values.Type;
import org.junit.jupiter.api.Test;

class ConnectWrapperTest {
  private final ConnectWrapper wrapper = new ConnectWrapper();

  private static String schema(int scale) {
    return "{'type':'struct','doc':'é ,\\'payload\\':','fields':[{'field':'n','type':'bytes',"
        + "'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'"
        + scale
        + "'},'default':'AQ=='}]}";
  }

  private static String wrap(int scale, String payload) {
    return "{'schema':" + schema(scale) + ",'payload':" + payload + "}";
  }

  private ObjectFields tree(String json) {
    return (ObjectFields) wrapper.read(Feed.bytes(json));
  }

  private String read(String json) {
    return TreeJson.print(tree(json)).replace('"', '\'');
  }

  @Test
  void aSchemaIsCompiledOnce() {
    Type first = tree(wrap(2, "{'n':'AQ=='}")).declaredType("n");
    tree(wrap(3, "{}"));
    assertThat(tree(wrap(2, "{'n':'Ag=='}")).declaredType("n"))
        .isEqualTo(Type.decimal(76, 2))
        .isSameAs(first);
  }

  @Test
  void eachRecordIsReadByItsOwnSchemaHoweverManyThereAre() {
    for (int i = 0; i < 200; i++) {
      int scale = 1 + i * i % 23;
      assertThat(read(wrap(scale, "{'n':'Ag=='}")))
          .isEqualTo("{'n':0." + "0".repeat(scale - 1) + "2}");
    }
  }

  @Test
  void aDefaultFillsAnAbsentFieldAndANullStaysNull() {
    assertThat(read(wrap(1, "{}"))).isEqualTo("{'n':0.1}");
    assertThat(read(wrap(1, "{'n':null}"))).isEqualTo("{'n':null}");
    assertThat(read(wrap(1, "{'m':1}"))).isEqualTo("{'m':1,'n':0.1}");
  }

  @Test
  void aKnownSchemaChangesNothingAboutWhatFollowsIt() {
    read(wrap(1, "{}"));
    assertThat(tree(wrap(1, "null"))).isNull();
    assertThat(tree(wrap(1, "{},'id':7")).get("id")).isEqualTo(7L);
    assertThat(read(wrap(1, "{}") + "\n")).isEqualTo("{'n':0.1}");
    assertThat(read("{'payload':{},'schema':" + schema(1) + "}")).isEqualTo("{'n':0.1}");
    assertThatThrownBy(() -> read(wrap(1, "{"))).hasMessageContaining("JSON");
    assertThatThrownBy(() -> read(wrap(1, ""))).hasMessageContaining("JSON");
  }
}
