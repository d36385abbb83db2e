package dev.typedmx.api.manual;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;

import com.google.testing.compile.JavaFileObjects;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * A block of Java in the manual. Statements are compiled and run, and must print what their
 * comments say after {@code // prints}. Methods and classes, which may need a reader's files, are
 * only compiled.
 */
public record Snippet(Block block) {
  private static final String HEAD =
      """
      package manual;
      import dev.typedmx.*;
      import dev.typedmx.api.*;
      import dev.typedmx.api.nn.*;
      import dev.typedmx.api.ops.*;
      import java.io.*;
      import java.nio.*;
      import java.nio.file.*;
      import java.util.*;
      """;

  private static final Pattern STATEMENT =
      Pattern.compile("(?m)^(?!import )(?:(?:try|for|if|while) |[\\w(].*;\\s*(?://.*)?$)");
  private static final Pattern METHOD = Pattern.compile("(?m)^(?!.*\\b(?:class|record) )\\w.*\\(");
  private static final Pattern PRINTS = Pattern.compile("(?m)// prints (.*)$");
  private static final Pattern NEEDS_NEWEST =
      Pattern.compile(
          "mx\\.(trace|datasets|samplers|batchify)\\(|\\.toModel\\(|Adt\\.of|MXMap\\.of");

  /** Every page's snippets. */
  public static Stream<Snippet> all() throws IOException {
    return Page.all().stream()
        .flatMap(page -> page.blocks().stream())
        .filter(Block::isSnippet)
        .map(Snippet::new);
  }

  /** Whether it needs mxnet-onnx, whose tests then check it. */
  public boolean needsOnnx() {
    return block.code().contains("dev.typedmx.onnx");
  }

  /** False on 1.9.1 if it uses what the manual says that 1.9.1 lacks. */
  public boolean suitsTheLine() {
    return TestedLine.IS_NEWEST || !NEEDS_NEWEST.matcher(block.code()).find();
  }

  /** Statements get a JVM of their own, since some must come before the library's first use. */
  public void check(Path folder) throws IOException, InterruptedException {
    boolean runs = STATEMENT.matcher(block.code()).find();
    compile(source(runs), folder);
    List<String> promised = PRINTS.matcher(block.code()).results().map(p -> p.group(1)).toList();
    String output = runs ? ChildJvm.run(folder, Map.of(), "manual.Snippet") : "";
    if (!promised.isEmpty()) {
      // A long line of output is shown as several comments.
      String between = "(?: |\\n(?:.*\\n)*)";
      assertThat(output)
          .containsMatch(
              promised.stream().map(Pattern::quote).collect(joining(between, "(?m)^", "$")));
    }
  }

  private String source(boolean runs) {
    Map<Boolean, String> isImport =
        block.code().lines().collect(partitioningBy(l -> l.startsWith("import "), joining("\n")));
    String around = "class Snippet {%n%s%n}";
    if (runs) {
      around = "class Snippet { public static void main(String[] args) throws Exception {%n%s%n}}";
    } else if (!METHOD.matcher(block.code()).find()) {
      around = "%n%s";
    }
    return HEAD + isImport.get(true) + String.format(around, isImport.get(false));
  }

  /** The processor finds the page's own JSON files, and stand-ins for a graph and a spec. */
  private void compile(String source, Path folder) throws IOException {
    for (String name : List.of("net-symbol.json", "spec.json")) {
      Files.copy(Path.of("src/test/resources/manual", name), folder.resolve(name));
    }
    for (Block other : block.page().blocks()) {
      if (other.language().equals("json") && !other.file().isEmpty()) {
        Files.writeString(folder.resolve(other.file()), other.code());
      }
    }
    String path = System.getProperty("java.class.path");
    List<String> options =
        List.of("-cp", path, "-processorpath", path, "-sourcepath", "", "-d", folder.toString());
    var file = JavaFileObjects.forSourceString("manual.Snippet", source);
    StringWriter messages = new StringWriter();
    ToolProvider.getSystemJavaCompiler()
        .getTask(messages, null, null, options, null, List.of(file))
        .call();
    assertThat(messages.toString()).isEmpty();
  }

  @Override
  public String toString() {
    return block.toString();
  }
}
