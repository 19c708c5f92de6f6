package dev.halite.serdes.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.halite.serdes.events.Feed;
import dev.halite.serdes.registry.FakeRegistry;
import dev.halite.serdes.registry.SchemaText;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SubjectColumnsTest {
  @AutoClose private final FakeRegistry registry = new FakeRegistry();

  private Set<String> columnsAt(String path) {
    Feed feed = new Feed(1, "id INT");
    feed.valuePath = path;
    return feed.inferredColumns(registry).keySet();
  }

  private void register(String type, String schema) {
    registry.register("topic-value", type, schema.replace('\'', '"'));
  }

  private void assertPathsAreFollowed() {
    assertThat(columnsAt(null)).containsExactly("data");
    assertThat(columnsAt("data")).containsExactly("items");
    assertThat(columnsAt("DATA.Items")).containsExactly("id", "part");
    for (String path : List.of("missing", "data.items.id", "data.items.part")) {
      assertThatThrownBy(() -> columnsAt(path))
          .hasMessageContainingAll("topic-value", "VALUE_PATH '" + path + "'");
    }
  }

  @Test
  void avroPathsAreFollowed() {
    String schema =
        """
        {'type': 'record', 'name': 'V', 'fields': [{'name': 'data', 'type': ['null',
          {'type': 'record', 'name': 'D', 'fields': [{'name': 'items', 'type': {'type': 'array', 'items':
            {'type': 'record', 'name': 'I', 'fields': [{'name': 'id', 'type': 'int'}, {'name': 'part', 'type': ['null', 'I']}]}}}]}]}]}
        """;
    for (String root : List.of(schema, "{'type': 'array', 'items': " + schema + "}")) {
      register(SchemaText.AVRO, root);
      assertPathsAreFollowed();
    }
  }

  @Test
  void protobufPathsAreFollowed() {
    register(
        SchemaText.PROTOBUF,
        "syntax = 'proto3'; message V { D data = 1; } message D { repeated I items = 1; } message I"
            + " { int32 id = 1; I part = 2; }");
    assertPathsAreFollowed();
  }

  @Test
  void jsonSchemaPathsAreFollowed() {
    String schema =
        "{'properties': {'data': {'properties': {'items': {'items': {'properties': {'id': {},"
            + " 'part': {'properties': {'id': {}}}}}}}}}}";
    for (String root : List.of(schema, "{'items': " + schema + "}")) {
      register(SchemaText.JSON, root);
      assertPathsAreFollowed();
    }
  }

  @Test
  void aPathTakesDottedNamesAndOverridesAnEnvelope() {
    register(
        SchemaText.JSON,
        "{'properties': {'op': {}, 'before': %s, 'after': %<s, 'source': %<s, 'a.b': {'properties': {'n': {}}}}}"
            .formatted("{'properties': {'id': {}}}"));
    assertThat(columnsAt(null)).containsExactly("id");
    assertThat(columnsAt("a.b")).containsExactly("n");
    assertThatThrownBy(() -> columnsAt("op")).hasMessageContaining("no object");
  }
}
