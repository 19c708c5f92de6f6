// Produces Protobuf and JSON Schema with Confluent's own serializers. With `./halite dev` running:
//
//   npm install --ignore-scripts && node other-formats.js [KAFKA [REGISTRY [PREFIX]]]
//   ../../halite sql -e "CREATE TABLE parcels (PRIMARY KEY (id)) WITH (KAFKA_TOPIC = 'shop-parcels')"
//   ../../halite sql -e "SELECT * FROM parcels"
import { create, createFileRegistry, createMutableRegistry, fromJson } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema, file_google_protobuf_timestamp } from "@bufbuild/protobuf/wkt";
import { HeaderSchemaIdSerializer, JsonSerializer, ProtobufSerializer, SchemaRegistryClient, SerdeType } from "@confluentinc/schemaregistry";
import { file_confluent_types_decimal } from "@confluentinc/schemaregistry/dist/confluent/types/decimal_pb.js";
import { Kafka, Partitioners, logLevel } from "kafkajs";

const [broker = "127.0.0.1:9092", registryUrl = "http://127.0.0.1:8081", prefix = "shop"] = process.argv.slice(2);
const registry = new SchemaRegistryClient({ baseURLs: [registryUrl] });

// A program usually has these descriptors from protoc.
const field = (name, number, type) => ({
  name,
  number,
  label: "LABEL_OPTIONAL",
  ...(type.startsWith(".") ? { type: "TYPE_MESSAGE", typeName: type } : { type: `TYPE_${type.toUpperCase()}` }),
});
const file = (name, dependency, messageType) =>
  fromJson(FileDescriptorProtoSchema, { name, package: "shop", syntax: "proto3", dependency, messageType });
const imports = [
  file("shop/address.proto", [], [{ name: "Address", field: [field("town", 1, "string")] }]),
  file_google_protobuf_timestamp.proto,
  file_confluent_types_decimal.proto,
];
const parcelFields = [
  field("address", 1, ".shop.Address"),
  field("sent", 2, ".google.protobuf.Timestamp"),
  field("price", 3, ".confluent.type.Decimal"),
  field("fragile", 4, "bool"),
  field("serial", 5, "uint64"),
];
const [keyTypes, valueTypes] = [
  file("shop/key.proto", [], [{ name: "Key", field: [field("id", 1, "int64")] }]),
  file("shop/parcel.proto", imports.map((each) => each.name), [{ name: "Parcel", field: parcelFields }]),
].map((proto) => createMutableRegistry(createFileRegistry(proto, (name) => imports.find((each) => each.name === name))));

// Halite finds the schema's id in front of a key or a value, or in a header.
const parcels = `${prefix}-parcels`;
const keys = new ProtobufSerializer(registry, SerdeType.KEY, { autoRegisterSchemas: true, registry: keyTypes });
const prefixed = new ProtobufSerializer(registry, SerdeType.VALUE, { autoRegisterSchemas: true, registry: valueTypes });
const inHeader = new ProtobufSerializer(registry, SerdeType.VALUE, {
  autoRegisterSchemas: true,
  registry: valueTypes,
  schemaIdSerializer: HeaderSchemaIdSerializer,
});
async function parcel(id, serializer, fields) {
  const headers = {};
  return {
    key: await keys.serialize(parcels, create(keyTypes.getMessage("shop.Key"), { id })),
    value: fields ? await serializer.serialize(parcels, create(valueTypes.getMessage("shop.Parcel"), fields), headers) : null,
    headers,
  };
}
const parcelRecords = [
  await parcel(1n, prefixed, {
    address: { town: "Oslo" },
    sent: { seconds: 1700000000n },
    price: { value: Uint8Array.of(0, 255), scale: 2 },
    serial: 2n ** 64n - 1n,
  }),
  await parcel(2n, inHeader, { fragile: true }),
  await parcel(3n, prefixed, {}),
  await parcel(3n, prefixed, null),
];

const notes = `${prefix}-notes`;
const noteSchema = { type: "object", properties: { id: { type: "integer" }, due: { type: "string", format: "date" } } };
await registry.register(`${notes}-value`, { schemaType: "JSON", schema: JSON.stringify(noteSchema) });
const json = new JsonSerializer(registry, SerdeType.VALUE, { useLatestVersion: true });
const noteRecords = [{ value: await json.serialize(notes, { id: 1, due: "2024-06-10" }) }];

const producer = new Kafka({ brokers: [broker], logLevel: logLevel.NOTHING }).producer({
  createPartitioner: Partitioners.DefaultPartitioner,
});
await producer.connect();
await producer.send({ topic: parcels, messages: parcelRecords });
await producer.send({ topic: notes, messages: noteRecords });
await producer.disconnect();
registry.close();
console.log(`Sent records to ${parcels} and ${notes}.`);
