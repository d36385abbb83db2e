package dev.typedmx.api.examples;

import static java.util.stream.Collectors.joining;

import com.google.testing.compile.JavaFileObjects;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.typedmx.api.MX;
import dev.typedmx.codegen.model.Example;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Examples, compiled in one run of javac with the checker on. Each is a method of a class. */
final class Batch implements AutoCloseable {
  private static final int PER_CLASS = 100;

  /** The field named System takes what the examples print, and leaves their text as it is. */
  private static final String HEAD =
      """
      import dev.typedmx.*; import dev.typedmx.api.*; import dev.typedmx.api.ops.*;
      import java.nio.*; import java.nio.file.*; import java.util.*;
      public class Examples%d {
        public static class System { public static java.io.PrintStream out; }
      """;

  private final List<String> ids;
  private final Map<String, Set<String>> called = new HashMap<>();
  private final List<String> complaints = new ArrayList<>();
  private final URLClassLoader loader;

  Batch(Map<String, Example> examples, Path folder) throws IOException {
    ids = examples.keySet().stream().sorted().toList();
    List<JavaFileObject> sources = new ArrayList<>();
    for (int first = 0; first < ids.size(); first += PER_CLASS) {
      StringBuilder text = new StringBuilder(HEAD.formatted(first / PER_CLASS));
      for (int i = first; i < Math.min(ids.size(), first + PER_CLASS); i++) {
        text.append(method(i, examples.get(ids.get(i))));
      }
      sources.add(JavaFileObjects.forSourceString("Examples" + first / PER_CLASS, text + "}"));
    }
    compile(sources, folder);
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, MX.class.getClassLoader());
  }

  /** What javac and the checker said, each with its example's method. */
  List<String> complaints() {
    return complaints;
  }

  /** The methods that an example calls, as javac resolved them: {@code Np.add(NDArray, long)}. */
  Set<String> calledBy(String id) {
    return called.getOrDefault("example" + ids.indexOf(id), Set.of());
  }

  /** Runs one in a scope of its own, and gives the output of each statement that prints. */
  List<String> run(String id) throws Throwable {
    int index = ids.indexOf(id);
    Class<?> type = loader.loadClass("Examples" + index / PER_CLASS);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    type.getClasses()[0]
        .getField("out")
        .set(null, new PrintStream(bytes, true, StandardCharsets.UTF_8));
    List<String> printed = new ArrayList<>();
    Runnable next =
        () -> {
          printed.add(bytes.toString(StandardCharsets.UTF_8).stripTrailing());
          bytes.reset();
        };
    try (MX mx = MX.open()) {
      type.getMethod("example" + index, MX.class, Runnable.class).invoke(null, mx, next);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
    return printed;
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }

  /** It is one line, so that a diagnostic's line tells the example. */
  private static String method(int index, Example example) {
    return example.statements().stream()
        .map(s -> s.code().replace('\n', ' ') + (s.prints() ? " printed.run();" : ""))
        .collect(
            joining(
                " ",
                "public static void example%d(MX mx, Runnable printed) throws Exception { "
                    .formatted(index),
                " }\n"));
  }

  private void compile(List<JavaFileObject> sources, Path folder) {
    String path = System.getProperty("java.class.path");
    List<String> options = new ArrayList<>(List.of("-proc:none", "-Xplugin:TypedMX strict"));
    options.addAll(List.of("-d", folder.toString(), "-cp", path, "-processorpath", path));
    options.addAll(List.of("-sourcepath", "", "-Xmaxerrs", "1000"));
    DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
    JavacTask task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler().getTask(null, null, found, options, null, sources);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.ANALYZE) {
              Trees trees = Trees.instance(task);
              new Calls(trees).scan(trees.getPath(event.getTypeElement()), "");
            }
          }
        });
    task.call();
    for (var diagnostic : found.getDiagnostics()) {
      // An example of a deprecated method has to call it.
      if (!diagnostic.getCode().startsWith("compiler.note.deprecated")) {
        long line = diagnostic.getLineNumber() - HEAD.lines().count() - 1;
        int file = diagnostic.getSource() == null ? -1 : sources.indexOf(diagnostic.getSource());
        String id = file < 0 || line < 0 ? "" : ids.get(file * PER_CLASS + (int) line);
        complaints.add(id + ": " + diagnostic.getMessage(Locale.ROOT));
      }
    }
  }

  private final class Calls extends TreePathScanner<Void, String> {
    private final Trees trees;

    Calls(Trees trees) {
      this.trees = trees;
    }

    @Override
    public Void visitMethod(MethodTree method, String outer) {
      return super.visitMethod(method, method.getName().toString());
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, String caller) {
      if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method) {
        String types =
            method.getParameters().stream()
                .map(
                    parameter -> parameter.asType().toString().replaceAll("<.*|@\\S+ |\\w+\\.", ""))
                .filter(type -> !type.equals("Consumer"))
                .collect(joining(", ", "(", ")"));
        String name = method.getEnclosingElement().getSimpleName() + "." + method.getSimpleName();
        called.computeIfAbsent(caller, c -> new HashSet<>()).add(name + types);
      }
      return super.visitMethodInvocation(call, caller);
    }
  }
}
