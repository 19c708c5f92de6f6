package dev.halite.benchmarks.datasets;

import com.google.common.primitives.Ints;
import com.google.protobuf.CodedOutputStream;
import dev.halite.benchmarks.harness.InputTopic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Orders as Protobuf messages in Confluent's wire format. */
public final class ProtobufOrders {
  public static final String SCHEMA =
      """
      syntax = "proto3";
      message Order {
        int64 customerId = 1;
        int64 id = 2;
        string storeId = 3;
        string goodsId = 4;
        int32 price = 5;
        int32 quantity = 6;
        string status = 7;
        int64 orderTime = 8;
        int64 revision = 9;
        string note = 10;
      }
      """;

  private static final byte MAGIC = 0;
  private static final byte FIRST_MESSAGE = 0;
  private static final int BUFFER_BYTES = 256;

  private ProtobufOrders() {}

  public static InputTopic.Event event(int schemaId, Order order) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(BUFFER_BYTES);
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, BUFFER_BYTES);
    try {
      out.writeRawByte(MAGIC);
      out.writeRawBytes(Ints.toByteArray(schemaId));
      out.writeRawByte(FIRST_MESSAGE);
      out.writeInt64(1, order.customerId());
      out.writeInt64(2, order.id());
      out.writeString(3, order.storeId());
      out.writeString(4, order.goodsId());
      out.writeInt32(5, Math.toIntExact(order.price()));
      out.writeInt32(6, Math.toIntExact(order.quantity()));
      out.writeString(7, order.status());
      out.writeInt64(8, order.orderTime());
      out.writeInt64(9, order.revision());
      out.writeString(10, order.note());
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new InputTopic.Event(order.id(), bytes.toByteArray());
  }
}
