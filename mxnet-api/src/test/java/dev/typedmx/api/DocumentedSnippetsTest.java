package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs each piece of Java in the README, the manual and the site's overview. */
class DocumentedSnippetsTest {
  private static final Pattern SNIPPET =
      Pattern.compile(
          "(?ms)^```java\\n(.*?)^```|<pre class=\"snippet\">\\{@code\\n(.*?)}\\s*</pre>");

  private static final Pattern NEEDS_NEWEST =
      Pattern.compile(
          "mx\\.(trace|datasets|samplers|batchify)\\(|Adt\\.of|MXMap\\.of|\"_npi\\.add\"");

  static List<Named<String>> snippets() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Path.of("../README.md")));
    for (String folder : List.of("../docs", "src", TestedLine.FOLDER + "/src")) {
      try (Stream<Path> files = Files.walk(Path.of(folder))) {
        files
            .filter(f -> f.toString().matches(".*(\\.md|overview\\.html)"))
            .sorted()
            .forEach(pages::add);
      }
    }
    List<Named<String>> snippets = new ArrayList<>();
    for (Path page : pages) {
      String text = Files.readString(page);
      for (Matcher found = SNIPPET.matcher(text); found.find(); ) {
        long line = text.substring(0, found.start()).lines().count() + 1;
        snippets.add(
            Named.of(page + ":" + line, requireNonNullElse(found.group(1), found.group(2))));
      }
    }
    return snippets;
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1's overview has no program")
  void everyKindOfPageIsSearched() throws IOException {
    String names = snippets().stream().map(Named::getName).collect(joining(" "));

    assertThat(names).containsMatch("README.md.*docs/.*overview.html");
  }

  /** Each has a JVM of its own, since some must come before the library's first use. */
  @ParameterizedTest
  @MethodSource("snippets")
  void runs(String snippet, @TempDir Path folder) throws Exception {
    assumeTrue(
        TestedLine.IS_NEWEST || !NEEDS_NEWEST.matcher(snippet).find(),
        "It uses what the manual says that 1.9.1 lacks");
    Map<Boolean, String> isImport =
        snippet
            .lines()
            .collect(Collectors.partitioningBy(line -> line.startsWith("import "), joining("\n")));
    Compilation compilation =
        UserCode.compile(
            "Snippet",
            isImport.get(true),
            "public static void main(String[] args) throws Exception {\n"
                + isImport.get(false)
                + "\n}");
    assertThat(compilation).succeededWithoutWarnings();
    for (JavaFileObject file : compilation.generatedFiles()) {
      try (InputStream in = file.openInputStream()) {
        Files.copy(in, folder.resolve(Path.of(file.getName()).getFileName().toString()));
      }
    }

    ChildJvm.run(folder, Map.of(), "Snippet");
  }
}
