package dev.typedmx.api.checker;

import static com.google.common.collect.Iterables.getOnlyElement;
import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.JavaFileObjects;
import dev.typedmx.api.NewestJdk;
import dev.typedmx.api.manual.Block;
import dev.typedmx.api.manual.Page;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the checker behaves as a part of a user's build. */
class CheckerInBuildsTest {
  private static final List<String> NO_PROCESSORS = List.of("-proc:none");
  private static final List<String> LINT = List.of("-Xlint:all,-path", "-Werror");
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void annotationsAreReadFromClassFiles() {
    JavaFileObject library =
        Javac.source(
            "Net",
            """
            public class Net {
              @Shaped("[4]") public NDArray bias;
              public record Batch(@Shaped("[n, 2]") NDArray x, @Shaped("[n]") NDArray y) {}
              @Shaped("int32[n, 2 * d]")
              public static NDArray twice(MX mx, @Shaped("[n, d]") NDArray x) { return null; }
            }
            """);
    assertThat(Javac.compile(folder, LINT, library)).isEmpty();

    List<Javac.Message> messages =
        Javac.compile(
            folder,
            NO_PROCESSORS,
            Javac.source(
                "Use",
                """
                class Use { void use(MX mx, Net net, Net.Batch batch) {
                  Net.twice(mx, net.bias);
                  Net.twice(mx, mx.array(new int[3], Shape.of(1, 3))).item();
                  new Net.Batch(mx.array(new int[2], Shape.of(1, 2)), net.bias);
                  net.bias = batch.x();
                }}
                """));

    assertThat(messages.stream().map(Javac.Message::text).toList())
        .containsExactly(
            "[typedmx:shape] twice needs argument 2 to be [n, d], but it is [4] (from the field bias on line 2)",
            "[typedmx:shape] item needs exactly one element, but the array is int32[1, 6] (from twice on line 3)",
            "[typedmx:shape] Batch needs argument 2 to be [n] with n = 1, but it is [4] (from the field bias on line 4)",
            "[typedmx:shape] @Shaped needs bias to be [4], but it is [?, 2] (from x on line 5)");
  }

  @Test
  void aProjectWithoutOurAnnotationsGetsNoWarning() {
    JavaFileObject plain =
        JavaFileObjects.forSourceString(
            "Plain", "class Plain { @Override public String toString() { return \"\"; } }");
    JavaFileObject user =
        Javac.source("Use", "class Use { NDArray use(MX mx) { return mx.array(new int[1]); } }");

    assertThat(Javac.compile(folder, LINT, plain, user)).isEmpty();
  }

  @Test
  void codeWithOtherErrorsGetsOnlyThose() {
    JavaFileObject broken =
        Javac.source(
            "Broken",
            """
            class Broken extends Missing {
              @Shaped(NOTHING) NDArray use(MX mx, @Shaped("[2]") Absent absent, NDArray b) {
                NDArray a = mx.np().nothing(mx.array(new int[] {absent}, Shape.of(2, "")));
                for (var each : nowhere) { break missing; }
                mx.np().sum(a, o -> o.axes(1)).item(1);
                mx.np().sum((x, y) -> x);
                int size = -true + ~1.5 + !3;
                try (Unknown u = mx.child(1, 2)) { switch (u) { case A -> new Pair(a); } }
                return new Broken(1) { int x = y; };
              }
            }
            """);

    List<Javac.Message> messages = Javac.compile(folder, NO_PROCESSORS, broken);

    assertThat(messages).isNotEmpty();
    assertThat(messages.stream().filter(m -> m.text().contains("[typedmx:")).toList()).isEmpty();
  }

  @Test
  void aFailureOfTheCheckerIsOnlyANote() {
    String method = "@dev.typedmx.spi.ShapeRule(\"NAME\") static void torn(MX mx) {}\n";
    JavaFileObject source =
        Javac.source("Use", "class Use {" + method + "void use(MX mx) { torn(mx); } }");

    Javac.Message lenient =
        getOnlyElement(Javac.compile(folder, List.of("-proc:none", "-Werror"), source));
    Javac.Message strict =
        getOnlyElement(
            Javac.compile(folder, List.of("-proc:none", "-Xplugin:TypedMX strict"), source));

    assertThat(lenient.kind()).isEqualTo(Diagnostic.Kind.NOTE);
    assertThat(lenient.text()).startsWith("[typedmx:internal]");
    assertThat(Files.exists(folder.resolve("Use.class"))).isTrue();
    assertThat(strict.kind()).isEqualTo(Diagnostic.Kind.ERROR);
  }

  /** Following each loop twice for each pass of the one around it would not end. */
  @Test
  void deepLoopsAndLongMethodsAreFollowedToTheirEnd() {
    StringBuilder text = new StringBuilder("class Long { void use(MX mx, List<NDArray> all) {\n");
    text.append("NDArray a = mx.array(new int[2]); NDArray x = a; Np np = mx.np();\n");
    for (int i = 0; i < 40; i++) {
      text.append("for (NDArray each%1$s : all) { x = np.add(x, each%1$s);".formatted(i));
    }
    text.append("}".repeat(40)).append("a = mx.get(a);\n".repeat(5000)).append("a.item(); }}");

    List<Javac.Message> messages =
        Javac.compile(folder, NO_PROCESSORS, Javac.source("Long", text.toString()));

    assertThat(getOnlyElement(messages).text()).endsWith("int32[2] (from get on line 5002)");
  }

  @Test
  void theManualsMessagesAreJavacs() throws IOException {
    List<Block> blocks = Page.all().stream().flatMap(page -> page.blocks().stream()).toList();
    List<Block> mistakes = blocks.stream().filter(Block::isMistake).toList();
    assertThat(mistakes).isNotEmpty();
    for (Block mistake : mistakes) {
      String name = mistake.file();
      Path file =
          Files.writeString(
              folder.resolve(name), Javac.IMPORTS + "class Page {" + mistake.code() + "}");
      ByteArrayOutputStream printed = new ByteArrayOutputStream();
      ToolProvider.getSystemJavaCompiler()
          .run(null, printed, printed, arguments(file).toArray(String[]::new));

      // The page wraps long lines.
      String shown = blocks.get(blocks.indexOf(mistake) + 1).code().replaceAll("\n +", " ");
      assertThat(
              printed
                  .toString(UTF_8)
                  .lines()
                  .filter(line -> line.contains(name))
                  .map(line -> line.substring(line.indexOf(name)))
                  .toList())
          .containsExactlyElementsIn(shown.lines().toList());
    }
  }

  @Test
  void itFollowsTheSyntaxOfNewerReleases() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("Newer.java"),
            Javac.IMPORTS
                + """
                class Newer {
                  record Batch(@Shaped("[n, 2]") NDArray x) {}
                  enum Kind { A, B }
                  NDArray fine(MX mx, Object any, Kind kind) {
                    NDArray two = mx.array(new int[2]);
                    switch (any) {
                      case String text when mx.array(new int[2]).shape().size() == 1 -> two.item();
                      case Pair(NDArray first, var _) -> first.item();
                      case null, default -> {}
                    }
                    switch (Kind.B) {
                      case A -> two.item();
                      case null, default -> two = mx.array(new int[1]);
                    }
                    two.item();
                    try (MX step = mx.child(); var _ = step.child()) {
                      NDArray y = step.array(new int[1]);
                      switch (new Pair(y, y)) { case Pair(var same, var _) -> mx.adopt(same); }
                      return y;
                    }
                  }
                  void wrong(Batch batch, Object any) {
                    switch (any) { case Integer i when i > 0 -> batch.x().item(); default -> {} }
                  }
                }
                """);
    List<String> command =
        new ArrayList<>(List.of(NewestJdk.atLeast(22).resolve("bin/javac").toString()));
    command.addAll(arguments(file));

    Process javac = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(javac.getInputStream().readAllBytes(), UTF_8);

    assertThat(printed)
        .containsMatch("^\\S*Newer.java:23: error: \\[typedmx:shape] item .*\\[\\?, 2]");
    assertThat(printed).endsWith("\n1 error\n");
  }

  private List<String> arguments(Path file) {
    return List.of(
        "-cp", CLASS_PATH, "-processorpath", CLASS_PATH, "-d", folder.toString(), file.toString());
  }
}
