package dev.typedmx.internal.onnx.graph;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A protocol buffer that knows its size, and holds no weights until it is written. */
final class Message {
  private interface Field {
    void write(CodedOutputStream out) throws IOException;
  }

  private final List<Field> fields = new ArrayList<>();
  private long size;

  long size() {
    return size;
  }

  Message add(int field, long value) {
    return add(CodedOutputStream.computeInt64Size(field, value), o -> o.writeInt64(field, value));
  }

  Message add(int field, float value) {
    return add(CodedOutputStream.computeFloatSize(field, value), o -> o.writeFloat(field, value));
  }

  Message add(int field, String text) {
    return add(CodedOutputStream.computeStringSize(field, text), o -> o.writeString(field, text));
  }

  Message add(int field, Message inner) {
    return delimited(field, inner.size, inner::write);
  }

  Message add(int field, long length, Supplier<byte[]> bytes) {
    return delimited(field, length, out -> out.writeRawBytes(bytes.get()));
  }

  private Message add(long bytes, Field field) {
    size += bytes;
    fields.add(field);
    return this;
  }

  private Message delimited(int field, long length, Field content) {
    return add(
        length
            + CodedOutputStream.computeTagSize(field)
            + CodedOutputStream.computeUInt64SizeNoTag(length),
        out -> {
          out.writeTag(field, WireFormat.WIRETYPE_LENGTH_DELIMITED);
          out.writeUInt64NoTag(length);
          content.write(out);
        });
  }

  void write(CodedOutputStream out) throws IOException {
    for (Field field : fields) {
      field.write(out);
    }
  }
}
