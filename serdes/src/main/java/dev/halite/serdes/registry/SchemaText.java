package dev.halite.serdes.registry;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A schema as a registry holds it.
 *
 * @param type AVRO, PROTOBUF or JSON
 * @param references the schemas whose names it uses
 */
public record SchemaText(
    @JsonProperty("type") String type,
    @JsonProperty("text") String text,
    @JsonProperty("references") List<Reference> references) {
  public static final String AVRO = "AVRO";
  public static final String PROTOBUF = "PROTOBUF";
  public static final String JSON = "JSON";

  /** A version of a subject that defines a name. */
  public record Reference(
      @JsonProperty("name") String name,
      @JsonProperty("subject") String subject,
      @JsonProperty("version") int version) {}
}
