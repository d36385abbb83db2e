package dev.typedmx.api.checker;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.MX;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * No run of a random method may end well after passing a line that the checker objects to.
 *
 * <p>The methods have branches, loops, handlers and scopes. {@code -Dtypedmx.flows=N} sets their
 * number.
 */
public class RandomFlowTest {
  private static final int METHODS = Integer.getInteger("typedmx.flows", 150);
  private static final int RUNS = 12;

  /** One run's choices, and the lines that it has passed. */
  public static final class Run {
    private final Random random;
    private final Set<Long> lines = new HashSet<>();

    Run(long seed) {
      random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public boolean choose() {
      return random.nextInt(5) < 2;
    }

    public void mayThrow() throws IOException {
      if (random.nextInt(4) == 0) {
        throw new IOException();
      }
    }

    public void passed() {
      StackWalker.getInstance()
          .walk(frames -> frames.skip(1).findFirst())
          .ifPresent(frame -> lines.add((long) frame.getLineNumber()));
    }
  }

  @Test
  void whatTheCheckerObjectsToFails(@TempDir Path folder) throws Exception {
    StringBuilder text = new StringBuilder("public class Flows {\n");
    for (int i = 0; i < METHODS; i++) {
      text.append(
          "public static void m%s(MX mx, %s run) throws Exception {\n"
              .formatted(i, Run.class.getCanonicalName()));
      text.append(new RandomFlow(i).body()).append("}\n");
    }
    JavaFileObject source = Javac.source("Flows", text + "}");
    assertThat(Javac.compile(folder, List.of("-proc:none", "-Xplugin:TypedMX off"), source))
        .isEmpty();
    Map<Long, String> objections = new HashMap<>();
    for (Javac.Message message : Javac.compile(folder, List.of("-proc:none"), source)) {
      assertThat(message.text()).containsMatch("^\\[typedmx:(shape|scope)]");
      objections.put(message.line(), message.text());
    }

    int endedWell = 0;
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (int i = 0; i < METHODS; i++) {
        Method method = loader.loadClass("Flows").getMethod("m" + i, MX.class, Run.class);
        for (int seed = 0; seed < RUNS; seed++) {
          Run run = new Run(seed);
          if (endsWell(method, run)) {
            endedWell++;
            run.lines.retainAll(objections.keySet());
            assertWithMessage("False alarms in\n%s", new RandomFlow(i).body())
                .that(run.lines.stream().map(line -> line + ": " + objections.get(line)).toList())
                .isEmpty();
          }
        }
      }
    }
    assertThat(objections.size()).isAtLeast(METHODS / 4);
    assertThat(endedWell).isAtLeast(METHODS * RUNS / 4);
  }

  private static boolean endsWell(Method method, Run run) throws IllegalAccessException {
    try (MX mx = MX.open()) {
      method.invoke(null, mx, run);
      return true;
    } catch (InvocationTargetException e) {
      assertThat(e.getCause().getClass()).isAnyOf(IllegalStateException.class, IOException.class);
      return false;
    }
  }
}
