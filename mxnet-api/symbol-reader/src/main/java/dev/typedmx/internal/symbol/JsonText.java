package dev.typedmx.internal.symbol;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.io.input.BOMInputStream;

/** Has Gson parse a file strictly, within the limits in docs/limits.md. */
final class JsonText {
  private static final int MAX_BYTES = 64 << 20;
  private static final int MAX_NESTING = 32;
  private static final int MAX_VALUES = 4_000_000;

  private JsonText() {}

  /** Reads a stream to its end, and leaves it open. */
  static String read(InputStream in) throws IOException {
    BOMInputStream unmarked =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get();
    Charset charset = Charset.forName(requireNonNullElse(unmarked.getBOMCharsetName(), "UTF-8"));
    byte[] bytes = unmarked.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw refusal("is over 64 MiB");
    }
    try {
      return charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw refusal("is not JSON text in " + charset);
    }
  }

  static JsonElement parse(String text) throws GraphException {
    if (text.isBlank()) {
      throw refusal("is empty");
    }
    // Counted first, since a tree takes many times the room of its text.
    if (text.chars().filter(c -> c == ',' || c == '[' || c == '{').count() > MAX_VALUES) {
      throw refusal("holds more than " + MAX_VALUES + " values");
    }
    JsonReader in = new DistinctKeys(text);
    in.setStrictness(Strictness.STRICT);
    in.setNestingLimit(MAX_NESTING);
    try {
      JsonElement value = JsonParser.parseReader(in);
      // A strict reader throws here unless the text has ended.
      var unused = in.peek();
      return value;
    } catch (JsonParseException e) {
      throw invalid(requireNonNullElse(e.getCause(), e));
    } catch (IOException afterTheValue) {
      throw refusal("is not valid JSON: more text follows its end");
    }
  }

  /** Gson words its messages for programmers, and advises them to parse leniently. */
  private static GraphException invalid(Throwable cause) {
    String reason =
        String.valueOf(cause.getMessage())
            .replaceFirst("(?s)( at line \\d+)( column \\d+) path .*", "$1,$2")
            .replaceFirst("^Use JsonReader.* malformed JSON", "Unexpected text")
            .replaceFirst("^Nesting limit (\\d+) reached", "it nests more than $1 deep");
    return refusal(
        "is not valid JSON: "
            + reason
            + (cause instanceof EOFException ? ", so the file may have been cut" : ""));
  }

  private static GraphException refusal(String problem) {
    return new GraphException(Fault.ofFile(problem));
  }

  /** Gson would keep the last value of a repeated key, and say nothing. */
  private static final class DistinctKeys extends JsonReader {
    private final Deque<Set<String>> keys = new ArrayDeque<>();

    DistinctKeys(String text) {
      super(new StringReader(text));
    }

    @Override
    public void beginObject() throws IOException {
      super.beginObject();
      keys.push(new HashSet<>());
    }

    @Override
    public String nextName() throws IOException {
      String key = super.nextName();
      if (!keys.element().add(key)) {
        String place = toString().substring(toString().indexOf(" at line "));
        throw new MalformedJsonException("the key " + Names.quote(key) + " is repeated" + place);
      }
      return key;
    }

    @Override
    public void endObject() throws IOException {
      super.endObject();
      keys.pop();
    }
  }
}
