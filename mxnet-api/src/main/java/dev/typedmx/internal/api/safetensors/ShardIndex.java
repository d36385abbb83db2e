package dev.typedmx.internal.api.safetensors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import dev.typedmx.internal.api.files.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The index of a sharded checkpoint: for each array's name, the name of its file. */
public record ShardIndex(Map<String, String> files) {
  private static final String WEIGHT_MAP = "weight_map";

  /** Reads JSON, and gives nothing if it is of some other kind. */
  public static Optional<ShardIndex> read(InputStream json, int maxArrays) throws IOException {
    BOMInputStream unmarked =
        BOMInputStream.builder()
            .setInputStream(json)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset charset = Charset.forName(requireNonNullElse(unmarked.getBOMCharsetName(), "UTF-8"));
    return StrictJson.read(unmarked, charset, "the index", in -> index(in, maxArrays));
  }

  private static Optional<ShardIndex> index(JsonReader in, int maxArrays) throws IOException {
    Optional<ShardIndex> index = Optional.empty();
    StrictJson.expect(in, JsonToken.BEGIN_OBJECT, "an object");
    in.beginObject();
    while (in.hasNext()) {
      if (!in.nextName().equals(WEIGHT_MAP)) {
        in.skipValue();
      } else if (index.isPresent()) {
        throw StrictJson.repeated(WEIGHT_MAP);
      } else {
        index = Optional.of(new ShardIndex(StrictJson.texts(in, maxArrays)));
      }
    }
    in.endObject();
    return index;
  }

  /** Where a shard is. An index that someone else wrote must not lead out of its own folder. */
  public static Path locate(Path index, String shard) throws FormatException {
    try {
      Path relative = index.getFileSystem().getPath(shard).normalize();
      if (relative.getRoot() == null && !relative.startsWith("..") && !shard.isEmpty()) {
        return index.resolveSibling(relative);
      }
    } catch (InvalidPathException e) {
      throw new FormatException("no file can have the name " + InputFile.quote(shard), e);
    }
    throw new FormatException("the shard " + InputFile.quote(shard) + " is outside its folder");
  }

  /** Writes the index of arrays that have this many bytes in all. */
  public void write(OutputStream out, long bytes) throws IOException {
    JsonWriter json = new JsonWriter(new OutputStreamWriter(out, UTF_8));
    json.setIndent("  ");
    json.beginObject().name("metadata").beginObject().name("total_size").value(bytes).endObject();
    json.name(WEIGHT_MAP).beginObject();
    for (Map.Entry<String, String> file : files.entrySet()) {
      json.name(file.getKey()).value(file.getValue());
    }
    json.endObject().endObject().flush();
  }
}
