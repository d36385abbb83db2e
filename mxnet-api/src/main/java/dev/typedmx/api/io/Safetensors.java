package dev.typedmx.api.io;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.api.arrays.ArrayFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * What safetensors files have beyond their arrays: metadata, and shards of a chosen size. For the
 * arrays alone, {@code mx.load} and {@code mx.save} are enough.
 *
 * <p>Every shard's header is checked before any array is read. A shard must be in the index's
 * folder or beneath it, and may be a symbolic link. Arrays that a shard holds beyond the index come
 * last.
 *
 * <p>{@code mx.save} fills shards of 2 GB. All the files are written in full before the first is
 * renamed. Older shards of other names are left.
 */
public final class Safetensors {
  private Safetensors() {}

  /**
   * {@return a file's {@code __metadata__}, in its order, or an empty map} No array is read.
   *
   * @param file a safetensors file
   * @throws IOException if it cannot be read, or is cut or malformed
   */
  public static Map<String, String> metadata(Path file) throws IOException {
    return ArrayFiles.metadata(file);
  }

  /**
   * Writes arrays with {@code __metadata__}. The file is replaced whole or not at all.
   *
   * @param scope an open scope
   * @param file the file, or the index of a checkpoint if it ends in {@code
   *     .safetensors.index.json}
   * @param arrays dense arrays by name, listed in the map's order
   * @param metadata any texts, such as {@code Map.of("format", "pt")}
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold them
   */
  public static void save(
      Scope scope, Path file, Map<String, NDArray> arrays, Map<String, String> metadata)
      throws IOException {
    ArrayFiles.saveSafetensors(scope, file, arrays, metadata);
  }

  /**
   * Writes a sharded checkpoint: an index, and beside it files such as {@code
   * model-00001-of-00003.safetensors}.
   *
   * @param scope an open scope
   * @param index a file whose name ends in {@code .safetensors.index.json}
   * @param arrays dense arrays by name, listed in the map's order
   * @param metadata any texts, which each shard gets
   * @param shardBytes the most bytes of elements in a shard, unless one array alone has more
   * @throws IOException if it cannot be written
   * @throws IllegalArgumentException if the format cannot hold them
   */
  public static void saveSharded(
      Scope scope,
      Path index,
      Map<String, NDArray> arrays,
      Map<String, String> metadata,
      long shardBytes)
      throws IOException {
    ArrayFiles.saveShards(scope, index, arrays, metadata, shardBytes);
  }
}
