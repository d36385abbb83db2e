package dev.typedmx.api;

import dev.typedmx.DType;
import dev.typedmx.internal.api.ApiLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The release line that the tests were compiled for. Both lines' tests run in mxnet-api's folder.
 */
public final class TestedLine {
  /** As recorded calls name it. */
  public static final String NAME = ApiLine.LINE.label();

  public static final boolean IS_NEWEST = NAME.equals("2.0");

  public static final Path FOLDER = Path.of("line-" + NAME);

  /** Where its module's build writes. */
  public static final Path TARGET = FOLDER.resolve("target");

  public static final Path SPEC = TARGET.resolve("spec.json");

  public static final List<DType> DTYPES =
      Stream.of(DType.values()).filter(ApiLine.LINE::has).toList();

  private TestedLine() {}

  /** The override files that follow the shared ones. */
  static List<String> layer() {
    Path folder = FOLDER.resolve("overrides");
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder)) {
      return files.map(Path::toString).filter(name -> name.endsWith(".json")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
