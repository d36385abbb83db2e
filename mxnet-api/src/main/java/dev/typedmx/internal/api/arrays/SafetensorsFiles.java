package dev.typedmx.internal.api.arrays;

import dev.typedmx.StorageType;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.internal.api.files.DraftFile;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.api.safetensors.Entry;
import dev.typedmx.internal.api.safetensors.FormatException;
import dev.typedmx.internal.api.safetensors.Header;
import dev.typedmx.internal.api.safetensors.HeaderReader;
import dev.typedmx.internal.api.safetensors.ShardIndex;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.value.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** A safetensors file, and a checkpoint of several. */
final class SafetensorsFiles {
  static final String SUFFIX = ".safetensors";
  static final String INDEX_SUFFIX = SUFFIX + ".index.json";
  static final long SHARD_BYTES = 2_000_000_000;

  private SafetensorsFiles() {}

  /** Reads the header at the cursor, which is left at the elements. */
  static Header header(Cursor in) throws IOException {
    Cursor json = in.take(Limits.atMost(Header.MAX_BYTES, in.int64(), "bytes of header"));
    try {
      return new HeaderReader(Limits.ARRAYS, Limits.AXES).read(json.stream(), in.remaining());
    } catch (FormatException e) {
      throw new MalformedException(String.valueOf(e.getMessage()), e);
    }
  }

  static Map<String, Stored> list(Content content) throws IOException {
    Cursor in = content.cursor(0, content.size());
    Map<String, Stored> arrays = new LinkedHashMap<>();
    for (Entry entry : header(in).entries()) {
      Encoding encoding = new Encoding(entry.shape(), entry.dtype(), false, false);
      Cursor elements = content.cursor(in.position() + entry.start(), encoding.bytes());
      arrays.put(entry.name(), device -> encoding.read(elements, device));
    }
    return arrays;
  }

  /** Lists the arrays of all the shards that an index names. The caller closes those opened. */
  static Map<String, Stored> listShards(Path file, Content json, List<Content> opened)
      throws IOException {
    Limits.atMost(Header.MAX_BYTES, json.size(), "bytes of JSON");
    try {
      Map<String, String> files =
          ShardIndex.read(json.cursor(0, json.size()).stream(), Limits.ARRAYS)
              .orElseThrow(() -> FormatMarks.unknown(FormatMarks.OTHER_JSON))
              .files();
      Map<String, Map<String, Stored>> shards = new LinkedHashMap<>();
      Map<String, Stored> arrays = new LinkedHashMap<>();
      for (Map.Entry<String, String> placed : files.entrySet()) {
        String shard = placed.getValue();
        Map<String, Stored> held = shards.get(shard);
        if (held == null) {
          held = listShard(ShardIndex.locate(file, shard), opened);
          shards.put(shard, held);
        }
        Stored array = held.remove(placed.getKey());
        if (array == null) {
          throw new MalformedException(
              "the shard " + shard + " has no array " + InputFile.quote(placed.getKey()));
        }
        arrays.put(placed.getKey(), array);
      }
      // Python also loads what a shard holds beyond the index.
      for (Map<String, Stored> held : shards.values()) {
        for (Map.Entry<String, Stored> unlisted : held.entrySet()) {
          if (!files.containsKey(unlisted.getKey())) {
            Stored.add(arrays, unlisted.getKey(), unlisted.getValue());
          }
        }
        Limits.atMost(Limits.ARRAYS, arrays.size(), "arrays");
      }
      return arrays;
    } catch (FormatException e) {
      throw new MalformedException(String.valueOf(e.getMessage()), e);
    }
  }

  private static Map<String, Stored> listShard(Path shard, List<Content> opened)
      throws IOException {
    if (!Files.isRegularFile(shard)) {
      throw new MalformedException("its shard " + shard + " is missing");
    }
    Content content = Content.of(shard);
    opened.add(content);
    try {
      if (FormatMarks.of(FormatMarks.start(content)) != ArrayFormat.SAFETENSORS) {
        throw new MalformedException("it is not a safetensors file");
      }
      return list(content);
    } catch (MalformedException e) {
      throw e.in("the shard " + shard);
    }
  }

  static void write(Map<String, ArrayHandle> arrays, Map<String, String> metadata, OutputStream to)
      throws IOException {
    // With the widest elements first, each array is aligned for readers that map the file.
    List<Map.Entry<String, ArrayHandle>> stored = new ArrayList<>(arrays.entrySet());
    stored.sort(Comparator.comparingInt(named -> -named.getValue().layout().dtype().byteSize()));
    Map<String, Entry> entries = new HashMap<>();
    long offset = 0;
    for (Map.Entry<String, ArrayHandle> named : stored) {
      Layout layout = dense(named.getValue());
      long end = offset + layout.bytes();
      entries.put(
          named.getKey(), new Entry(named.getKey(), layout.dtype(), layout.shape(), offset, end));
      offset = end;
    }
    byte[] header =
        new Header(arrays.keySet().stream().map(entries::get).toList(), metadata).toBytes();
    Output out = new Output(to);
    out.int64(header.length);
    out.bytes(header);
    for (Map.Entry<String, ArrayHandle> named : stored) {
      out.elements(named.getValue());
    }
  }

  /** Writes every file in full before any takes its place, and the index takes its place last. */
  static void writeShards(
      Path index, Map<String, ArrayHandle> arrays, Map<String, String> metadata, long shardBytes)
      throws IOException {
    List<Map<String, ArrayHandle>> shards = new ArrayList<>();
    long total = 0;
    long room = -1;
    for (Map.Entry<String, ArrayHandle> named : arrays.entrySet()) {
      long bytes = dense(named.getValue()).bytes();
      if (bytes > room) {
        shards.add(new LinkedHashMap<>());
        room = shardBytes;
      }
      shards.get(shards.size() - 1).put(named.getKey(), named.getValue());
      room -= bytes;
      total += bytes;
    }
    String name = String.valueOf(index.getFileName());
    String stem = name.substring(0, name.length() - INDEX_SUFFIX.length());
    Map<String, String> files = new LinkedHashMap<>();
    List<DraftFile> drafts = new ArrayList<>();
    try {
      for (int i = 0; i < shards.size(); i++) {
        String file =
            String.format(Locale.ROOT, "%s-%05d-of-%05d%s", stem, i + 1, shards.size(), SUFFIX);
        shards.get(i).keySet().forEach(array -> files.put(array, file));
        drafts.add(new DraftFile(index.resolveSibling(file)));
        write(shards.get(i), metadata, drafts.get(i).out());
      }
      drafts.add(new DraftFile(index));
      new ShardIndex(files).write(drafts.get(shards.size()).out(), total);
      for (DraftFile draft : drafts) {
        draft.out().close();
      }
      for (DraftFile draft : drafts) {
        draft.commit();
      }
    } finally {
      IOUtils.close(drafts.toArray(DraftFile[]::new));
    }
  }

  private static Layout dense(ArrayHandle array) {
    if (array.layout().storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "A safetensors file cannot hold a sparse array. Make it dense, or save it as .npz.");
    }
    return array.layout();
  }
}
