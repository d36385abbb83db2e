package dev.typedmx.internal.api.safetensors;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.typedmx.internal.api.files.InputFile;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a file says of its arrays, and the notes that its author added. */
public record Header(List<Entry> entries, Map<String, String> metadata) {
  /** The most that the format's own library reads, which is also the limit for an index. */
  public static final int MAX_BYTES = 100_000_000;

  static final String METADATA = "__metadata__";

  /** The JSON, padded with spaces so that the elements after it are aligned. */
  public byte[] toBytes() throws IOException {
    StringWriter text = new StringWriter();
    JsonWriter json = new JsonWriter(text).beginObject();
    if (!metadata.isEmpty()) {
      json.name(METADATA).beginObject();
      for (Map.Entry<String, String> note : metadata.entrySet()) {
        json.name(checked(note.getKey())).value(checked(note.getValue()));
      }
      json.endObject();
    }
    for (Entry entry : entries) {
      if (entry.name().equals(METADATA)) {
        throw new IllegalArgumentException("A safetensors file reserves the name " + METADATA);
      }
      json.name(entry.name()).beginObject().name("dtype").value(Entry.code(entry.dtype()));
      numbers(json.name("shape"), entry.shape().toArray());
      numbers(json.name("data_offsets"), entry.start(), entry.end());
      json.endObject();
    }
    json.endObject();
    byte[] bytes = text.toString().getBytes(UTF_8);
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException(
          "The names and metadata need a header of more than " + MAX_BYTES + " bytes");
    }
    byte[] padded = Arrays.copyOf(bytes, (bytes.length + 7) / 8 * 8);
    Arrays.fill(padded, bytes.length, padded.length, (byte) ' ');
    return padded;
  }

  private static String checked(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException(
          "Cannot save " + InputFile.quote(text) + ", which has half of a surrogate pair");
    }
    return text;
  }

  private static void numbers(JsonWriter json, long... numbers) throws IOException {
    json.beginArray();
    for (long number : numbers) {
      json.value(number);
    }
    json.endArray();
  }
}
