package dev.typedmx.codegen.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.Strictness;
import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Parses a file strictly: one value, no comments, and no key twice in an object. */
public final class JsonFile {
  /** The largest file that is read. The spec of all MXNet is about a fiftieth of this. */
  public static final int MAX_BYTES = 64 << 20;

  private static final int MAX_DEPTH = 32;
  private static final TypeAdapter<JsonElement> SCALARS = new Gson().getAdapter(JsonElement.class);

  private JsonFile() {}

  /** The file's top object, if it is valid and has the given format version. */
  public static Optional<Json> parse(String file, byte[] content, int format, Report report) {
    if (content.length > MAX_BYTES) {
      report.add(file, Problem.WRONG_FIELD, "over 64 MiB", "a smaller file");
      return Optional.empty();
    }
    JsonElement top;
    try (JsonReader in = new JsonReader(new StringReader(decode(content)))) {
      in.setStrictness(Strictness.STRICT);
      in.setNestingLimit(MAX_DEPTH);
      top = read(in, file, report);
      if (in.peek() != JsonToken.END_DOCUMENT) {
        throw new IOException("Unexpected text after the end");
      }
    } catch (CharacterCodingException e) {
      report.add(file, Problem.NOT_JSON, "its bytes are not UTF-8");
      return Optional.empty();
    } catch (IOException e) {
      report.add(file, Problem.NOT_JSON, withoutAdvice(e));
      return Optional.empty();
    }
    Json json = new Json(file, top, report);
    return json.isObject() && hasFormat(json, format, report)
        ? Optional.of(json)
        : Optional.empty();
  }

  private static boolean hasFormat(Json json, int format, Report report) {
    Optional<Integer> found =
        json.required("format", "the number " + format).flatMap(Json::integer);
    if (found.isPresent() && found.get() != format) {
      String fix = found.get() > format ? "use a newer processor" : "write " + format;
      report.add(json.where(), Problem.FORMAT, found.get(), format, fix);
      return false;
    }
    return true;
  }

  private static String decode(byte[] content) throws CharacterCodingException {
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString();
  }

  private static JsonElement read(JsonReader in, String file, Report report) throws IOException {
    switch (in.peek()) {
      case BEGIN_OBJECT -> {
        JsonObject object = new JsonObject();
        for (in.beginObject(); in.hasNext(); ) {
          String key = in.nextName();
          if (object.has(key)) {
            report.add(file, Problem.REPEATED, "the key " + in.getPath());
          }
          object.add(key, read(in, file, report));
        }
        in.endObject();
        return object;
      }
      case BEGIN_ARRAY -> {
        JsonArray array = new JsonArray();
        for (in.beginArray(); in.hasNext(); ) {
          array.add(read(in, file, report));
        }
        in.endArray();
        return array;
      }
      default -> {
        return SCALARS.read(in);
      }
    }
  }

  /** Gson's messages advise the programmer to parse leniently, which helps no author of a file. */
  private static String withoutAdvice(IOException e) {
    return String.valueOf(e.getMessage())
        .replaceFirst("(?s)\\nSee .*", "")
        .replaceFirst("Use JsonReader.*? to accept malformed JSON", "Unexpected text");
  }
}
