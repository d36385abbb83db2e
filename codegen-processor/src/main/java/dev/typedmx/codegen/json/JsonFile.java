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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/** Parses a file strictly: one value, no comments, and no key twice in an object. */
public final class JsonFile {
  /** The largest file that is read. The spec of all MXNet is about a fiftieth of this. */
  public static final int MAX_BYTES = 64 << 20;

  private static final int MAX_DEPTH = 32;
  private static final int MAX_VALUES = 2_000_000;
  // This also bounds what the parsers of type strings and of reStructuredText are given.
  private static final int MAX_STRING_BYTES = 1 << 16;
  private static final TypeAdapter<JsonElement> SCALARS = new Gson().getAdapter(JsonElement.class);

  private JsonFile() {}

  /** The top object of one of our own files, if it is valid and has the given format version. */
  public static Optional<Json> parse(String file, byte[] content, int format, Report report) {
    return parse(file, content, report).filter(json -> hasFormat(json, format, report));
  }

  private static Optional<Json> parse(String file, byte[] content, Report report) {
    if (!isWithinLimits(file, content, report)) {
      return Optional.empty();
    }
    JsonElement top;
    try (JsonReader in = new JsonReader(decode(content))) {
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
    return Optional.of(new Json(file, top, report)).filter(Json::isObject);
  }

  /** Whether a file of so many bytes may be read; if not, that is reported. */
  public static boolean hasAllowedSize(String file, int bytes, Report report) {
    if (bytes > MAX_BYTES) {
      report.add(file, Problem.WRONG_FIELD, "over 64 MiB", "a smaller file");
    }
    return bytes <= MAX_BYTES;
  }

  /** Looks at the bytes alone, since a tree of them can take a hundred times their room. */
  private static boolean isWithinLimits(String file, byte[] content, Report report) {
    if (!hasAllowedSize(file, content.length, report)) {
      return false;
    }
    int values = 0;
    int line = 1;
    for (int at = 0; at < content.length; at++) {
      byte next = content[at];
      if (next == '\n') {
        line++;
      } else if ((next == ',' || next == '[' || next == '{') && ++values > MAX_VALUES) {
        report.add(file, Problem.WRONG_FIELD, "over " + MAX_VALUES + " values", "a smaller file");
        return false;
      } else if (next == '"') {
        int start = ++at;
        while (at < content.length && content[at] != '"' && content[at] != '\n') {
          at += content[at] == '\\' ? 2 : 1;
        }
        if (at - start > MAX_STRING_BYTES) {
          String found = "a string of over " + MAX_STRING_BYTES + " bytes";
          report.add(file + ", line " + line, Problem.WRONG_FIELD, found, "a shorter one");
          return false;
        }
      }
    }
    return true;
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

  private static Reader decode(byte[] content) {
    return new InputStreamReader(new ByteArrayInputStream(content), UTF_8.newDecoder());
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
