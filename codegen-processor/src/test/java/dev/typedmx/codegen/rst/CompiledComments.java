package dev.typedmx.codegen.rst;

import com.google.testing.compile.JavaFileObjects;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Shows what the JDK's compiler makes of doc comments. */
final class CompiledComments {
  private CompiledComments() {}

  /** The errors and warnings, with the line of each, for one method per comment. */
  static List<String> problems(List<String> comments) {
    String source = source(comments);
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try {
      task(source, diagnostics).analyze();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<String> lines = source.lines().toList();
    return diagnostics.getDiagnostics().stream()
        .map(d -> d.getMessage(Locale.ROOT) + ": " + lines.get((int) d.getLineNumber() - 1))
        .toList();
  }

  static String firstSentence(String description) {
    JavacTask task = task(source(List.of(description)), new DiagnosticCollector<>());
    try {
      Element method = task.analyze().iterator().next().getEnclosedElements().get(1);
      return DocTrees.instance(task).getDocCommentTree(method).getFirstSentence().stream()
          .map(Object::toString)
          .collect(Collectors.joining());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String source(List<String> comments) {
    TypeSpec.Builder type = TypeSpec.classBuilder("Sample").addJavadoc("A sample.");
    type.addMethod(MethodSpec.constructorBuilder().addJavadoc("Creates it.").build());
    for (int i = 0; i < comments.size(); i++) {
      type.addMethod(
          MethodSpec.methodBuilder("m" + i)
              .addParameter(int.class, "x")
              .addJavadoc("$L", comments.get(i))
              .build());
    }
    return JavaFile.builder("", type.build()).build().toString();
  }

  private static JavacTask task(String source, DiagnosticCollector<JavaFileObject> diagnostics) {
    List<JavaFileObject> files = List.of(JavaFileObjects.forSourceString("Sample", source));
    List<String> options = List.of("-Xdoclint:all", "-proc:none");
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler().getTask(null, null, diagnostics, options, null, files);
  }
}
