package dev.typedmx.api.checker;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the checker to the files in {@code resources/checker}, and those to the library. A line
 * that ends in {@code // shape: text} must get that error, and no other line any. Then each method
 * {@code wrong...} must fail when it is run, and each method {@code fine...} must not.
 */
class CheckedCasesTest {
  private static final Pattern MARK = Pattern.compile("// (shape|dtype|scope|annotation):(.*)$");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Mistakes",
        "Values",
        "Branches",
        "Scopes",
        "Contracts",
        "Items",
        "Nested",
        "Layers"
      })
  void objectsToWhatFailsAndToNothingElse(String name) throws Exception {
    check(name + "Cases");
  }

  @Test
  @OnlyOn(
      line = "2.0",
      because = "1.9.1 has no native datasets or batchify functions, and cannot trace")
  void followsItemsThroughPipelines() throws Exception {
    check("PipelineCases");
  }

  private void check(String name) throws Exception {
    String text = Files.readString(Path.of("src/test/resources/checker", name + ".java"));
    JavaFileObject source = Javac.source(name, text);
    assertThat(Javac.compile(folder, List.of("-proc:none", "-Xplugin:TypedMX off"), source))
        .isEmpty();

    List<Executable> checks = new ArrayList<>();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (Method method : loader.loadClass(name).getDeclaredMethods()) {
        if (method.getName().matches("(wrong|fine)[A-Z]\\w*")) {
          checks.add(() -> checkRun(method));
        }
      }
      assertThat(checks).isNotEmpty();
      checks.add(() -> checkMessages(text, Javac.compile(folder, List.of("-proc:none"), source)));
      assertAll(checks);
    }
  }

  private static void checkMessages(String text, List<Javac.Message> messages) {
    List<Javac.Message> unexpected = new ArrayList<>(messages);
    List<String> missed = new ArrayList<>();
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = MARK.matcher(lines.get(i));
      if (mark.find()) {
        int line = i + 1;
        String pattern =
            "\\Q[typedmx:%s]\\E.*\\Q%s\\E.*"
                .formatted(mark.group(1), mark.group(2).strip().replace("#", "\\E\\d+\\Q"));
        unexpected.stream()
            .filter(message -> message.line() == line && message.text().matches(pattern))
            .findFirst()
            .ifPresentOrElse(unexpected::remove, () -> missed.add(line + ": " + mark.group()));
      }
    }
    unexpected.forEach(
        message -> missed.add("unexpected at " + message.line() + ": " + message.text()));
    assertWithMessage(String.join("\n", missed)).that(missed.size()).isEqualTo(0);
  }

  private static void checkRun(Method method) {
    if (method.getName().startsWith("fine")) {
      assertDoesNotThrow(() -> run(method), method.getName());
      return;
    }
    Throwable failure = assertThrows(RuntimeException.class, () -> run(method), method.getName());
    assertWithMessage("%s threw %s", method.getName(), failure)
        .that(failure.getClass())
        .isAnyOf(
            IllegalArgumentException.class,
            IllegalStateException.class,
            IndexOutOfBoundsException.class,
            MXNetException.class,
            LoadException.class);
  }

  /** Also reads the array that it returns. */
  private static void run(Method method) throws Throwable {
    method.setAccessible(true);
    try (MX mx = MX.open()) {
      if (method.invoke(null, mx) instanceof NDArray result) {
        result.toRawBytes();
      }
      mx.waitAll();
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
