package dev.typedmx.codegen.checker;

import static com.google.common.collect.Iterables.getOnlyElement;
import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each compiler finds for itself what the jar offers. The API's module has the other tests. */
final class CheckerCompilersTest {
  private static final String MISTAKE =
      """
      class Use {
        double use(@dev.typedmx.Shaped("[2]") dev.typedmx.NDArray a) {
          return a.item();
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void javacStartsTheCheckerWithNoFlag() throws IOException {
    assertThat(getOnlyElement(compile(ToolProvider.getSystemJavaCompiler())))
        .startsWith("[typedmx:shape] item needs exactly one element");
  }

  @Test
  void eclipseBuildsWithoutIt() throws IOException {
    assertThat(compile(new EclipseCompiler())).isEmpty();
    assertThat(Files.exists(folder.resolve("Use.class"))).isTrue();
  }

  private List<String> compile(JavaCompiler compiler) throws IOException {
    String path = System.getProperty("java.class.path");
    List<String> options =
        List.of(
            "-classpath", path, "-processorpath", path, "-d", folder.toString(), "--release", "17");
    Path source = Files.writeString(folder.resolve("Use.java"), MISTAKE);
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    try (var files = compiler.getStandardFileManager(found, Locale.ROOT, UTF_8)) {
      var sources = files.getJavaFileObjects(source.toFile());
      compiler.getTask(new StringWriter(), files, found, options, null, sources).call();
    }
    return found.getDiagnostics().stream()
        .map(diagnostic -> diagnostic.getMessage(Locale.ROOT))
        .toList();
  }
}
