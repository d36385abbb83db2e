package dev.typedmx.internal.api.safetensors;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.typedmx.internal.api.files.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads JSON as it streams by, since a tree would take many times the room of its text. */
final class StrictJson {
  private static final int NESTING = 32;

  private StrictJson() {}

  /** Reads one value. */
  interface Reading<T> {
    T from(JsonReader in) throws IOException;
  }

  static <T> T read(InputStream bytes, Charset charset, String what, Reading<T> reading)
      throws IOException {
    JsonReader in = new JsonReader(new InputStreamReader(bytes, charset.newDecoder()));
    in.setStrictness(Strictness.STRICT);
    in.setNestingLimit(NESTING);
    try {
      T value = reading.from(in);
      expect(in, JsonToken.END_DOCUMENT, "nothing");
      return value;
    } catch (CharacterCodingException e) {
      throw new FormatException(what + " is not text in " + charset, e);
    } catch (EOFException e) {
      throw new FormatException(what + " is cut short: its JSON does not end", e);
    } catch (MalformedJsonException e) {
      // Gson's own message advises programmers to parse leniently.
      String place = in.toString().replaceFirst("(?s).*?( at line \\d+)( column \\d+).*", "$1,$2");
      throw new FormatException(what + " is not valid JSON" + place, e);
    }
  }

  /** Reads an object whose values are all text. */
  static Map<String, String> texts(JsonReader in, int limit) throws IOException {
    expect(in, JsonToken.BEGIN_OBJECT, "an object");
    Map<String, String> texts = new LinkedHashMap<>();
    in.beginObject();
    while (in.hasNext()) {
      String key = in.nextName();
      expect(in, JsonToken.STRING, "text");
      if (texts.put(key, in.nextString()) != null) {
        throw repeated(key);
      }
      if (texts.size() > limit) {
        throw new FormatException("it has more than the limit of " + limit + " entries");
      }
    }
    in.endObject();
    return texts;
  }

  static void expect(JsonReader in, JsonToken token, String what) throws IOException {
    if (in.peek() != token) {
      throw new FormatException("it must have " + what + " at " + InputFile.quote(in.getPath()));
    }
  }

  static FormatException repeated(String key) {
    return new FormatException("it has two entries named " + InputFile.quote(key));
  }
}
