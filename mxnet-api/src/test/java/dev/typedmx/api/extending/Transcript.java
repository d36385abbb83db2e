package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.common.truth.StringSubject;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * What each step of a program came to. A library cannot be unloaded, so those that load one run in
 * a JVM of their own.
 */
public final class Transcript {
  private static final String ARROW = " => ";

  private final Map<String, String> outcomes = new HashMap<>();
  private final String output;

  Transcript(String output) {
    this.output = output;
    output
        .lines()
        .map(line -> line.split(ARROW, 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> outcomes.put(parts[0], parts[1]));
  }

  /** In the program, runs a step and prints its result or its exception, on one line. */
  public static void step(String label, Callable<Object> step) {
    String outcome;
    try {
      outcome = String.valueOf(step.call());
    } catch (Exception e) {
      outcome = e.getClass().getSimpleName() + ": " + e.getMessage();
    }
    System.out.println(label + ARROW + outcome.replaceAll("\\s+", " "));
  }

  StringSubject assertThat(String label) {
    assertWithMessage("steps in: %s", output).that(outcomes).containsKey(label);
    return assertWithMessage(label).that(outcomes.get(label));
  }
}
