package dev.typedmx.internal.api.safetensors;

import static dev.typedmx.internal.api.files.InputFile.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.typedmx.DType;
import dev.typedmx.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a header, and checks that its arrays share out the rest of the file exactly. */
public record HeaderReader(int maxArrays, int maxAxes) {
  /** Reads the JSON of a header that this many bytes follow. */
  public Header read(InputStream json, long dataBytes) throws IOException {
    Header header = StrictJson.read(json, UTF_8, "its header", this::header);
    checkPlaces(header.entries(), dataBytes);
    return header;
  }

  private Header header(JsonReader in) throws IOException {
    List<Entry> entries = new ArrayList<>();
    Map<String, String> metadata = Map.of();
    Set<String> names = new HashSet<>();
    StrictJson.expect(in, JsonToken.BEGIN_OBJECT, "an object");
    in.beginObject();
    while (in.hasNext()) {
      String name = in.nextName();
      if (!names.add(name)) {
        throw StrictJson.repeated(name);
      } else if (name.equals(Header.METADATA) && in.peek() == JsonToken.NULL) {
        in.nextNull();
      } else if (name.equals(Header.METADATA)) {
        metadata = StrictJson.texts(in, maxArrays);
      } else if (entries.size() == maxArrays) {
        throw new FormatException("it has more than the limit of " + maxArrays + " arrays");
      } else {
        try {
          entries.add(entry(name, in));
        } catch (FormatException e) {
          throw new FormatException("array " + quote(name) + ": " + e.getMessage(), e);
        }
      }
    }
    in.endObject();
    return new Header(entries, metadata);
  }

  private Entry entry(String name, JsonReader in) throws IOException {
    DType dtype = null;
    long[] shape = null;
    long[] offsets = null;
    StrictJson.expect(in, JsonToken.BEGIN_OBJECT, "an object");
    in.beginObject();
    while (in.hasNext()) {
      String key = in.nextName();
      boolean repeated = false;
      switch (key) {
        case "dtype" -> {
          repeated = dtype != null;
          dtype = dtype(in);
        }
        case "shape" -> {
          repeated = shape != null;
          shape = counts(in, maxAxes, "axes");
        }
        case "data_offsets" -> {
          repeated = offsets != null;
          offsets = counts(in, 2, "offsets");
        }
        default -> in.skipValue();
      }
      if (repeated) {
        throw StrictJson.repeated(key);
      }
    }
    in.endObject();
    if (dtype == null || shape == null || offsets == null || offsets.length != 2) {
      throw new FormatException("it needs a dtype, a shape and two data_offsets");
    }
    BigInteger bytes =
        Arrays.stream(shape)
            .mapToObj(BigInteger::valueOf)
            .reduce(BigInteger.valueOf(dtype.byteSize()), BigInteger::multiply);
    if (!bytes.equals(BigInteger.valueOf(offsets[1] - offsets[0]))) {
      throw new FormatException(
          "%s%s takes %s bytes, but its offsets are %s"
              .formatted(
                  dtype.numpyName(), Arrays.toString(shape), bytes, Arrays.toString(offsets)));
    }
    return new Entry(name, dtype, Shape.of(shape), offsets[0], offsets[1]);
  }

  private static DType dtype(JsonReader in) throws IOException {
    StrictJson.expect(in, JsonToken.STRING, "text");
    String code = in.nextString();
    for (DType dtype : DType.values()) {
      if (Entry.code(dtype).equals(code)) {
        return dtype;
      }
    }
    throw new FormatException(
        "MXNet has no dtype " + quote(code) + ". Save it as another, such as BF16 or F32");
  }

  private static long[] counts(JsonReader in, int limit, String things) throws IOException {
    long[] counts = new long[limit];
    int length = 0;
    StrictJson.expect(in, JsonToken.BEGIN_ARRAY, "a list");
    in.beginArray();
    while (in.hasNext()) {
      if (length == limit) {
        throw new FormatException("it has more than the limit of " + limit + " " + things);
      }
      StrictJson.expect(in, JsonToken.NUMBER, "a number");
      String text = in.nextString();
      if (!text.matches("\\d{1,18}")) {
        throw new FormatException(quote(text) + " is out of range among its " + things);
      }
      counts[length++] = Long.parseLong(text);
    }
    in.endArray();
    return Arrays.copyOf(counts, length);
  }

  private static void checkPlaces(List<Entry> entries, long dataBytes) throws FormatException {
    List<Entry> inOrder = new ArrayList<>(entries);
    inOrder.sort(Comparator.comparingLong(Entry::start).thenComparingLong(Entry::end));
    long reached = 0;
    String last = "";
    for (Entry entry : inOrder) {
      String name = quote(entry.name());
      if (entry.end() > dataBytes) {
        throw new FormatException(
            "it is cut short, or an offset is out of range: array %s ends at byte %s of %s"
                .formatted(name, entry.end(), dataBytes));
      } else if (entry.start() == entry.end()) {
        continue;
      } else if (entry.start() < reached) {
        throw new FormatException("the offsets of arrays " + last + " and " + name + " overlap");
      } else if (entry.start() > reached) {
        throw new FormatException(
            "its offsets leave a gap of %s bytes before array %s"
                .formatted(entry.start() - reached, name));
      }
      reached = entry.end();
      last = name;
    }
    if (reached < dataBytes) {
      throw new FormatException(
          "it is garbled: " + (dataBytes - reached) + " bytes follow its end");
    }
  }
}
