package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.typedmx.codegen.checker.ShapedProcessor;
import java.io.IOException;
import java.io.StringWriter;
import java.lang.reflect.Field;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The API is built after this module, so these compile against its signatures, and run nothing. */
final class ModelCompilersTest {
  private static final String MODEL =
      """
      package dev.typedmx.api;

      import dev.typedmx.NDArray;
      import java.util.*;

      public interface Model extends java.io.Serializable {
        List<String> inputNames();
        List<String> outputNames();
        List<NDArray> predict(MX mx, Map<String, NDArray> inputs);
        List<NDArray> forward(MX mx, Map<String, NDArray> inputs);
        void close();
      }
      """;
  private static final String MX =
      """
      package dev.typedmx.api;

      import java.io.*;
      import java.nio.file.Path;

      public interface MX {
        Model loadModel(Path symbol, Path parameters) throws IOException;
        Model loadModel(InputStream symbol, InputStream parameters) throws IOException;
      }
      """;
  private static final List<String> AWKWARD =
      List.of(
          "",
          " ",
          "*/",
          "{@code",
          "\n@param x",
          "<b>&",
          "\\u002a/",
          "\\é",
          "\"$L%s",
          "\\E(",
          "\0\r",
          "画像",
          "😀",
          "class",
          "model",
          "inputs",
          "outputs",
          "mx",
          "java",
          "wait",
          "_",
          "INPUTS",
          "a_b",
          "a-b",
          "x".repeat(1000));

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void awkwardNamesCompileAndKeepTheirText(boolean eclipse) throws Exception {
    Export net = new Export(folder);
    for (String name : AWKWARD) {
      int variable = net.variable(name, Map.of("__shape__", name));
      net.head(net.node(name, name, variable), 0).head(variable, 0);
    }
    net.write();

    assertThat(compile(eclipse, "name = \"Net\"")).isEmpty();
    URL[] classes = {folder.resolve("out").toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
      Field inputs = loader.loadClass("app.Net").getDeclaredField("INPUTS");
      inputs.setAccessible(true);
      assertThat(inputs.get(null)).isEqualTo(AWKWARD);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void annotationNamesInputsAndOutputs(boolean eclipse) throws IOException {
    new Export(folder).sumOf("data", "w").write();

    assertThat(compile(eclipse, "name = \"Net\", inputs = \"image = data\", outputs = {\"total\"}"))
        .isEmpty();
    String source = Files.readString(folder.resolve("out/app/Net.java"));
    assertThat(source).contains("public Outputs predict(MX mx, NDArray image)");
    assertThat(source).contains("@param image the graph's input <code>\"data\"</code>");
    assertThat(source).contains("public record Outputs(NDArray total)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Model", "List", "String", "IOException"})
  void classMayShareItsNameWithTypeThatItUses(String name) throws IOException {
    new Export(folder).sumOf("java", "dev").write();

    assertThat(compile(false, "name = \"" + name + "\"")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"Outputs", "net", "a.B", "", "Use"})
  void unusableClassNameIsOneError(String name) throws IOException {
    new Export(folder).sumOf("data").write();

    List<String> messages = compile(false, "name = \"" + name + "\"");
    assertThat(messages.stream().filter(m -> m.startsWith("[typedmx:"))).hasSize(1);
  }

  @Test
  void mostInputsAndOutputsThatAreAllowedCompile() throws IOException {
    Export net = new Export(folder);
    IntStream.range(0, 250).forEach(i -> net.head(net.variable("x".repeat(97) + i), 0));
    net.write();

    assertThat(compile(false, "name = \"Net\"")).isEmpty();
  }

  @Test
  void faultInEveryNodeIsNotPrintedForEach() throws IOException {
    Files.writeString(folder.resolve(Export.FILE), "{\"nodes\": [" + "0, ".repeat(500) + "0]}");

    assertThat(compile(false, "name = \"Net\"")).hasSize(20);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shapesBecomeAnnotations(boolean eclipse) throws IOException {
    Export net = new Export(folder);
    net.head(net.variable("data"), 0).sumOf("sizes", "arrays").write();
    assertThat(compile(eclipse, "name = \"Net\", shapes = \"data = int8[2 * n, 3]\"")).isEmpty();
    String source = Files.readString(folder.resolve("out/app/Net.java")).replaceAll("\\s+", " ");
    assertThat(source)
        .contains(
            "@Shaped({ \"int8[2 * n, 3]\", \"[...]\" }) public Outputs predict(MX mx,"
                + " @Shaped(\"int8[2 * n, 3]\") NDArray data, NDArray sizes, NDArray arrays)");
    assertThat(source).contains("Outputs(@Shaped(\"int8[?, 3]\") NDArray data, NDArray sum)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void annotationMayBeRepeated(boolean eclipse) throws IOException {
    new Export(folder).sumOf("data").write();
    assertThat(compile(eclipse, "name = \"One\"", "name = \"Two\", outputs = \"total\"")).isEmpty();
    assertThat(Files.readString(folder.resolve("out/app/One.java"))).contains("(NDArray sum)");
    assertThat(Files.readString(folder.resolve("out/app/Two.java"))).contains("(NDArray total)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void repeatedNameIsOneError(boolean eclipse) throws IOException {
    new Export(folder).sumOf("data").write();
    List<String> messages = compile(eclipse, "name = \"Net\"", "name = \"Net\"");
    assertThat(messages.stream().filter(m -> m.startsWith("[typedmx:unwritable] app.Net")))
        .hasSize(1);
  }

  @Test
  void usersOwnAnnotationsAreLeftToOtherProcessors() {
    Compilation compilation =
        javac()
            .withProcessors(new ModelProcessor())
            .withOptions("-Xlint:processing")
            .compile(
                JavaFileObjects.forSourceString(
                    "Use", "@org.jspecify.annotations.NullMarked class Use {}"));
    assertThat(compilation).hadWarningContainingMatch("No processor claimed.*NullMarked");
  }

  /** Every error and warning, for an annotation with each of these elements. */
  private List<String> compile(boolean eclipse, String... elements) throws IOException {
    String use =
        Stream.of(elements)
            .map(
                each ->
                    "@dev.typedmx.GenerateModel(symbol = \"%s\", %s)".formatted(Export.FILE, each))
            .collect(joining("\n", "package app; ", " final class Use {}"));
    Path out = Files.createDirectory(folder.resolve("out"));
    List<String> options = new ArrayList<>();
    options.addAll(List.of("-Atypedmx.dir=" + folder, "-d", out.toString(), "-s", out.toString()));
    options.addAll(List.of("-classpath", System.getProperty("java.class.path")));
    options.addAll(
        eclipse
            ? List.of("-17")
            : List.of("-Xlint:all,-path", "-Xdoclint:all/protected", "-Xdoclint/package:app"));
    JavaCompiler compiler = eclipse ? new EclipseCompiler() : ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (var files = compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      Iterable<? extends JavaFileObject> sources =
          files.getJavaFileObjects(
              Files.writeString(folder.resolve("Use.java"), use).toFile(),
              Files.writeString(folder.resolve("Model.java"), MODEL).toFile(),
              Files.writeString(folder.resolve("MX.java"), MX).toFile());
      JavaCompiler.CompilationTask task =
          compiler.getTask(new StringWriter(), files, diagnostics, options, null, sources);
      task.setProcessors(List.of(new ModelProcessor(), new ShapedProcessor()));
      boolean passed = task.call();
      List<String> messages =
          diagnostics.getDiagnostics().stream().map(d -> d.getMessage(Locale.ROOT)).toList();
      assertThat(passed).isEqualTo(messages.isEmpty());
      return messages;
    }
  }
}
