package dev.typedmx.internal.api.arrays;

import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.internal.api.files.DraftFile;
import dev.typedmx.internal.api.files.InputFile;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.internal.memory.ArrayHandle;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;

/** Loads and saves arrays in any of the formats. */
public final class ArrayFiles {
  // A stream that is longer goes to a temporary file.
  private static final int HEAP_BYTES = 8 << 20;

  private ArrayFiles() {}

  /** Reads a file into arrays of the scope. */
  public static Map<String, NDArray> load(Scope mx, Path file) throws IOException {
    Scopes.checkOpen(mx);
    if (!Files.exists(file) || Files.isDirectory(file)) {
      InputFile.check(file);
    }
    // A pipe, or a file in a jar, can be read only from its start. An index needs its folder.
    boolean inJar = !file.getFileSystem().equals(FileSystems.getDefault());
    if (!Files.isRegularFile(file) || (inJar && !endsWith(file, ".json"))) {
      try (InputStream in = Files.newInputStream(file)) {
        return load(mx, in, file.toString());
      }
    }
    try {
      return read(mx, file);
    } catch (MalformedException e) {
      throw new IOException("Cannot load " + file + ": " + e.getMessage(), e);
    }
  }

  /** Reads a stream, which stays open, into arrays of the scope. */
  public static Map<String, NDArray> load(Scope mx, InputStream in) throws IOException {
    Scopes.checkOpen(mx);
    return load(
        mx,
        requireNonNull(in, "The stream is null, as that of a missing resource is"),
        "the stream");
  }

  private static Map<String, NDArray> load(Scope mx, InputStream in, String source)
      throws IOException {
    try {
      byte[] start = in.readNBytes(FormatMarks.LENGTH);
      ArrayFormat format = FormatMarks.of(start);
      ByteArrayOutputStream head = new ByteArrayOutputStream();
      head.writeBytes(start);
      head.writeBytes(in.readNBytes(HEAP_BYTES - start.length));
      // A ZipFile needs a file, and a ZipInputStream refuses what NumPy writes to a pipe.
      if (head.size() < HEAP_BYTES && format != ArrayFormat.NPZ) {
        return read(mx, new Content.InHeap(ByteBuffer.wrap(head.toByteArray())), format);
      }
      Path copy = temporaryFile();
      try {
        try (OutputStream out = Files.newOutputStream(copy)) {
          head.writeTo(out);
          in.transferTo(out);
        }
        return read(mx, copy);
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (MalformedException e) {
      throw new IOException("Cannot load " + source + ": " + e.getMessage(), e);
    }
  }

  private static Path temporaryFile() throws IOException {
    try {
      return Files.createTempFile("typedmx", ".arrays");
    } catch (IOException e) {
      throw new IOException(
          "A stream of arrays that is long, or is an npz, needs a temporary file. Set"
              + " java.io.tmpdir to a folder that can be written, or load from a Path. "
              + e,
          e);
    }
  }

  private static Map<String, NDArray> read(Scope mx, Path file) throws IOException {
    try (Content content = Content.of(file)) {
      byte[] start = FormatMarks.start(content);
      if (FormatMarks.isJson(start)) {
        List<Content> shards = new ArrayList<>();
        try {
          return read(mx, SafetensorsFiles.listShards(file, content, shards));
        } finally {
          IOUtils.close(shards.toArray(Content[]::new));
        }
      }
      ArrayFormat format = FormatMarks.of(start);
      if (format != ArrayFormat.NPZ) {
        return read(mx, content, format);
      }
      try (ZipFile zip = CheckedZip.open(file, content)) {
        return read(mx, NpzReader.list(zip, content.size()));
      }
    }
  }

  private static Map<String, NDArray> read(Scope mx, Content content, ArrayFormat format)
      throws IOException {
    return read(
        mx,
        switch (format) {
          case NPY -> NpyFile.list(content);
          case SAFETENSORS -> SafetensorsFiles.list(content);
          default -> ParamsReader.list(content);
        });
  }

  private static Map<String, NDArray> read(Scope mx, Map<String, Stored> listed)
      throws IOException {
    Map<String, NDArray> arrays = new LinkedHashMap<>();
    try {
      for (Map.Entry<String, Stored> named : listed.entrySet()) {
        try {
          arrays.put(named.getKey(), NDArrays.of(mx, named.getValue().read(mx.device())));
        } catch (MalformedException e) {
          throw e.in("array " + InputFile.quote(named.getKey()));
        }
      }
      return arrays;
    } catch (IOException | RuntimeException | Error e) {
      arrays.values().forEach(NDArray::close);
      throw e;
    }
  }

  /** Reads the notes in a safetensors file's header. */
  public static Map<String, String> metadata(Path file) throws IOException {
    InputFile.check(file);
    try (Content content = Content.of(file)) {
      if (FormatMarks.of(FormatMarks.start(content)) != ArrayFormat.SAFETENSORS) {
        throw new MalformedException("it is not a safetensors file");
      }
      return Collections.unmodifiableMap(
          SafetensorsFiles.header(content.cursor(0, content.size())).metadata());
    } catch (MalformedException e) {
      throw new IOException("Cannot load " + file + ": " + e.getMessage(), e);
    }
  }

  /** Replaces a file, whole or not at all, in the format that its name asks for. */
  public static void save(Scope mx, Path file, Map<String, NDArray> arrays) throws IOException {
    if (endsWith(file, SafetensorsFiles.SUFFIX) || endsWith(file, SafetensorsFiles.INDEX_SUFFIX)) {
      saveSafetensors(mx, file, arrays, Map.of());
      return;
    }
    ArrayFormat format =
        endsWith(file, ".npy")
            ? ArrayFormat.NPY
            : endsWith(file, ".npz") ? ArrayFormat.NPZ : ArrayFormat.PARAMS;
    replace(file, out -> save(mx, out, arrays, format));
  }

  /** Writes to a stream, which stays open. What can be refused is, before the first byte. */
  public static void save(
      Scope mx, OutputStream out, Map<String, NDArray> arrays, ArrayFormat format)
      throws IOException {
    withHandles(
        mx,
        arrays,
        handles -> {
          OutputStream buffered = new BufferedOutputStream(requireNonNull(out, "out"), 1 << 16);
          switch (format) {
            case PARAMS -> ParamsWriter.write(handles, buffered);
            case NPY -> NpyFile.write(handles, buffered);
            case NPZ -> NpzWriter.write(handles, buffered);
            case SAFETENSORS -> SafetensorsFiles.write(handles, Map.of(), buffered);
          }
          buffered.flush();
        });
  }

  /** Replaces a safetensors file, or a checkpoint if the name is that of an index. */
  public static void saveSafetensors(
      Scope mx, Path file, Map<String, NDArray> arrays, Map<String, String> metadata)
      throws IOException {
    if (endsWith(file, SafetensorsFiles.INDEX_SUFFIX)) {
      saveShards(mx, file, arrays, metadata, SafetensorsFiles.SHARD_BYTES);
    } else {
      withHandles(
          mx, arrays, all -> replace(file, out -> SafetensorsFiles.write(all, metadata, out)));
    }
  }

  /** Replaces a sharded checkpoint. */
  public static void saveShards(
      Scope mx, Path index, Map<String, NDArray> arrays, Map<String, String> metadata, long bytes)
      throws IOException {
    if (!endsWith(index, SafetensorsFiles.INDEX_SUFFIX) || bytes <= 0) {
      throw new IllegalArgumentException(
          "A checkpoint needs a name that ends in %s and shards of a positive size, unlike %s and %s"
              .formatted(SafetensorsFiles.INDEX_SUFFIX, index, bytes));
    }
    withHandles(mx, arrays, all -> SafetensorsFiles.writeShards(index, all, metadata, bytes));
  }

  private static boolean endsWith(Path file, String suffix) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(suffix);
  }

  private static void replace(Path file, IOConsumer<OutputStream> writer) throws IOException {
    try (DraftFile draft = new DraftFile(file)) {
      try {
        writer.accept(draft.out());
        draft.out().close();
        draft.commit();
      } catch (IOException e) {
        throw new IOException("Cannot save " + file + ": " + e.getMessage(), e);
      }
    }
  }

  private static void withHandles(
      Scope mx, Map<String, NDArray> arrays, IOConsumer<Map<String, ArrayHandle>> writer)
      throws IOException {
    Scopes.checkOpen(mx);
    // The copy keeps the arrays from the collector, whatever becomes of the caller's map.
    Map<String, NDArray> held = new LinkedHashMap<>(arrays);
    try {
      writer.accept(computed(held));
    } finally {
      Reference.reachabilityFence(held);
    }
  }

  private static Map<String, ArrayHandle> computed(Map<String, NDArray> arrays) {
    if (arrays.size() > Limits.ARRAYS) {
      throw new IllegalArgumentException("A file holds at most " + Limits.ARRAYS + " arrays");
    }
    Map<String, ArrayHandle> handles = new LinkedHashMap<>();
    arrays.forEach(
        (name, array) -> {
          Names.check(requireNonNull(name, "An array's name is null"));
          if (requireNonNull(array, () -> "The array \"" + name + "\" is null").isClosed()) {
            throw new IllegalStateException("The array \"" + name + "\" is closed");
          }
          ArrayHandle handle = NDArrays.computed(array);
          if (handle.layout().shape().ndim() > Limits.AXES) {
            throw new IllegalArgumentException(
                "The array \"" + name + "\" has more than " + Limits.AXES + " axes");
          }
          handles.put(name, handle);
        });
    return handles;
  }
}
