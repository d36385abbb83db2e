package dev.typedmx.api.ops;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Python's functions that have operators behind them each have a method, and few others do. */
final class SubmoduleNamesTest {
  @Test
  void npLinalgHasPythonsFunctions() throws IOException {
    check(NpLinalg.class, "np.linalg", 27);
  }

  @Test
  void npRandomHasPythonsFunctions() throws IOException {
    check(NpRandom.class, "np.random", 22);
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1's npx has no categorical or multinomial")
  void npxRandomHasPythonsFunctions() throws IOException {
    check(NpxRandom.class, "npx.random", 5, "bernoulliFromLogit", "categoricalWithLogProb");
  }

  private static void check(Class<?> namespace, String module, int count, String... variants)
      throws IOException {
    List<String> python =
        Files.readAllLines(Path.of("src/test/resources/python-names", module + ".txt"));
    assertThat(python).hasSize(count);
    List<String> expected = new ArrayList<>(List.of(variants));
    Pattern joint = Pattern.compile("_(.)");
    for (String name : python) {
      expected.add(joint.matcher(name).replaceAll(m -> m.group(1).toUpperCase(Locale.ROOT)));
    }
    assertThat(
            Stream.of(namespace.getMethods())
                .filter(
                    m ->
                        m.getDeclaringClass() != Object.class
                            && !Modifier.isStatic(m.getModifiers()))
                .map(Method::getName)
                .distinct()
                .toList())
        .containsExactlyElementsIn(expected);
  }
}
