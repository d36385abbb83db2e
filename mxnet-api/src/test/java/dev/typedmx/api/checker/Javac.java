package dev.typedmx.api.checker;

import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Runs javac as a build does that has the processor on its path. */
final class Javac {
  /** One diagnostic. */
  record Message(Diagnostic.Kind kind, long line, String text) {}

  static final String IMPORTS =
      "import dev.typedmx.*; import dev.typedmx.api.*; import dev.typedmx.api.nn.*; import dev.typedmx.api.ops.*; import java.util.*; ";

  private Javac() {}

  /** A file whose first line also imports the API. */
  static JavaFileObject source(String name, String text) {
    return JavaFileObjects.forSourceString(name, IMPORTS + text);
  }

  /** Compiles into a folder, whose classes are on the class path. */
  static List<Message> compile(Path folder, List<String> options, JavaFileObject... sources) {
    String path = System.getProperty("java.class.path");
    List<String> all = new ArrayList<>(options);
    all.addAll(List.of("-d", folder.toString(), "-Xmaxerrs", "100000", "-processorpath", path));
    all.addAll(List.of("-cp", folder + File.pathSeparator + path, "-sourcepath", ""));
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, found, all, null, List.of(sources))
        .call();
    return found.getDiagnostics().stream()
        .map(d -> new Message(d.getKind(), d.getLineNumber(), d.getMessage(Locale.ROOT)))
        .toList();
  }
}
