package dev.typedmx.api.checker;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Random;

/**
 * Draws the body of a method, one statement to a line. It moves arrays of one or two elements among
 * the variables a, b and c, and among scopes, under every kind of branch.
 */
final class RandomFlow {
  private static final int DEEPEST = 3;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int names;

  RandomFlow(long seed) {
    this.random = new Random(seed);
  }

  /** It calls {@code run.choose()} to branch, and {@code run.passed()} after each use. */
  String body() {
    line("NDArray a = mx.array(new int[1]), b = mx.array(new int[1]), c = mx.array(new int[2]);");
    line("int n = 1;");
    block(0, "mx", "");
    block(0, "mx", "");
    use();
    return text.toString();
  }

  private void block(int depth, String scope, String loop) {
    for (int i = random.nextInt(3); i >= 0; i--) {
      if (depth < DEEPEST && random.nextInt(5) < 2) {
        compound(depth + 1, scope, loop);
      } else {
        simple(scope, loop);
      }
    }
  }

  private void simple(String scope, String loop) {
    switch (random.nextInt(14)) {
      case 0, 1, 2 -> line("%s = %s.array(new int[%s]);", array(), scope, pick("1", "1", "2", "n"));
      case 3 -> line("%s = %s;", array(), array());
      case 4 -> line("%s = %s ? %s : %s;", array(), condition(), array(), array());
      case 5 -> line("%s.adopt(%s); run.passed();", pick("mx", scope), array());
      case 6 -> line("Optional.of(%s).ifPresent(mx::adopt);", array());
      case 7 -> line("n = %s;", pick("1", "2", "3 - n"));
      case 8 -> line("if (%s) throw new java.io.IOException();", condition());
      case 9, 10 -> {
        String jump =
            loop.isEmpty()
                ? "return"
                : pick("break", "continue", "break " + loop, "continue " + loop);
        line("if (%s) %s;", condition(), jump);
      }
      case 11 -> line("%s = %s.get(%s); run.passed();", array(), scope, array());
      case 12 -> line("if (%s) %s.close();", condition(), array());
      default -> use();
    }
  }

  private void compound(int depth, String scope, String loop) {
    String name = "v" + names++;
    String outer = loop.isEmpty() || random.nextBoolean() ? name : loop;
    switch (random.nextInt(8)) {
      case 0 -> {
        part("if (" + condition() + ") {", depth, scope, loop);
        part("} else {", depth, scope, loop);
      }
      case 1 ->
          part(
              "%1$s: for (int %1$s = 0; %1$s < %2$s; %1$s++) {"
                  .formatted(name, pick("1", "2", "n")),
              depth,
              scope,
              outer);
      case 2 -> part(name + ": while (run.choose()) {", depth, scope, outer);
      case 3 -> {
        part(name + ": do {", depth, scope, outer);
        line("} while (run.choose()); {");
      }
      case 4 -> {
        part("switch (" + pick("n", "run.choose() ? 1 : 2") + ") { case 1:", depth, scope, loop);
        part(pick("default:", "case 2:", "break; default:"), depth, scope, loop);
      }
      case 5 -> {
        part("try { run.mayThrow();", depth, scope, loop);
        part("run.mayThrow(); } catch (java.io.IOException " + name + ") {", depth, scope, loop);
      }
      case 6 -> {
        part("try {", depth, scope, loop);
        // A jump out of it would swallow a failure.
        line("} finally {");
        line("%s = %s;", array(), pick(array(), "mx.array(new int[1])", "mx.array(new int[2])"));
        if (random.nextBoolean()) {
          use();
        }
      }
      default -> part("try (MX %s = %s.child()) {".formatted(name, scope), depth, name, loop);
    }
    line("}");
  }

  private void part(String start, int depth, String scope, String loop) {
    line("%s", start);
    block(depth, scope, loop);
  }

  private void use() {
    line("%s.item(); run.passed();", array());
  }

  private String condition() {
    return pick(
        "run.choose()",
        "run.choose()",
        "n == 1",
        "(n > 1 && run.choose())",
        "(n > 1 || run.choose())");
  }

  private String array() {
    return pick("a", "b", "c");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @FormatMethod
  private void line(String format, Object... arguments) {
    text.append(String.format(format, arguments)).append('\n');
  }
}
