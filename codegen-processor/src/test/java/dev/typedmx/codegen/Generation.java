package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import org.eclipse.jdt.internal.compiler.tool.EclipseCompiler;

/** A user's project in a folder: its JSON files, and the compilers that run the processor on it. */
final class Generation {
  private final Path folder;
  private final List<String> overrides = new ArrayList<>();

  Generation(Path folder) {
    this.folder = folder;
  }

  /** An invented library that has one operator of each kind. */
  static Generation kitchen(Path folder) {
    return new Generation(folder).spec(resource("spec.json")).overrides(resource("overrides.json"));
  }

  static String resource(String name) {
    try {
      return Files.readString(Path.of("src/test/resources/kitchen", name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A spec with these operators. */
  static String specOf(String operators) {
    return "{\"format\": 1, \"library\": {\"version\": \"2.0.0\"}, \"operators\": ["
        + operators
        + "]}";
  }

  /** An override file with these entries. */
  static String overridesOf(String entries) {
    return "{\"format\": 1, \"operators\": [" + entries + "]}";
  }

  Generation spec(String json) {
    write("spec.json", json);
    return this;
  }

  Generation overrides(String json) {
    String name = "overrides" + (overrides.size() + 1) + ".json";
    write(name, json);
    return lists(name);
  }

  Generation lists(String overrideFile) {
    overrides.add('"' + overrideFile + '"');
    return this;
  }

  /** Compiles with every warning as an error; the statements can use {@code k} and {@code a}. */
  Compilation compile(String... statements) {
    return compile(List.of(), statements);
  }

  /** The same, beside one more hand-written class. */
  Compilation compileWith(String name, String source, String... statements) {
    return compile(List.of(JavaFileObjects.forSourceString(name, source)), statements);
  }

  private Compilation compile(List<JavaFileObject> others, String... statements) {
    List<JavaFileObject> sources = new ArrayList<>(others);
    sources.add(JavaFileObjects.forSourceString("cafe.Use", source(statements)));
    return javac()
        .withProcessors(new ApiProcessor())
        .withOptions(
            "-Atypedmx.dir=" + folder,
            "-Xlint:all,-processing,-path",
            "-Xdoclint:all/protected",
            "-Xdoclint/package:-cafe.inner",
            "-Werror")
        .compile(sources);
  }

  List<String> errors() {
    return compile().errors().stream().map(error -> error.getMessage(Locale.ROOT)).toList();
  }

  /** Runs Eclipse's compiler, which works on real files, and gives its errors. */
  List<String> compileWithEclipse(Path output, String... statements) throws IOException {
    write("Use.java", source(statements));
    JavaCompiler compiler = new EclipseCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (var files = compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
      List<String> options =
          List.of(
              "-17",
              "-encoding",
              "UTF-8",
              "-Atypedmx.dir=" + folder,
              "-d",
              output.toString(),
              "-s",
              output.toString(),
              "-classpath",
              System.getProperty("java.class.path"));
      JavaCompiler.CompilationTask task =
          compiler.getTask(
              new StringWriter(),
              files,
              diagnostics,
              options,
              null,
              files.getJavaFileObjects(folder.resolve("Use.java").toFile()));
      task.setProcessors(List.of(new ApiProcessor()));
      boolean passed = task.call();
      List<String> errors =
          diagnostics.getDiagnostics().stream()
              .filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
              .map(d -> d.getMessage(Locale.ROOT))
              .toList();
      assertThat(passed).isEqualTo(errors.isEmpty());
      return errors;
    }
  }

  /** The generated sources and reports, by file name. */
  static Map<String, String> generated(Compilation compilation) throws IOException {
    Map<String, String> files = new TreeMap<>();
    for (JavaFileObject file : compilation.generatedFiles()) {
      if (file.getKind() != JavaFileObject.Kind.CLASS) {
        try (InputStream in = file.openInputStream()) {
          files.put(
              Path.of(file.getName()).getFileName().toString(),
              new String(in.readAllBytes(), UTF_8));
        }
      }
    }
    return files;
  }

  /** After a wanted change, rewrite the golden files with {@code -Dtypedmx.update=true}. */
  static void assertGolden(String name, Map<String, String> generated) throws IOException {
    Path golden = Path.of("src/test/resources/kitchen/golden", name + ".golden");
    if (Boolean.getBoolean("typedmx.update")) {
      Files.writeString(golden, generated.get(name));
    }
    assertThat(generated.get(name)).isEqualTo(Files.readString(golden));
  }

  private String source(String... statements) {
    return """
        package cafe;

        import dev.typedmx.*;
        import java.util.List;

        @GenerateApi(name = "Kitchen", spec = "spec.json", overrides = {%s})
        final class Use {
          %s
        }
        """
        .formatted(
            String.join(", ", overrides),
            statements.length == 0
                ? ""
                : "void use(Kitchen k, NDArray a) {" + String.join("\n", statements) + "}");
  }

  private void write(String name, String content) {
    try {
      Files.writeString(folder.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
