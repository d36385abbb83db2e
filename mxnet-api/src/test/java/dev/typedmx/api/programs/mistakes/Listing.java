package dev.typedmx.api.programs.mistakes;

import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.TypedMethod;
import dev.typedmx.api.programs.route.JavaText;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.tools.SimpleJavaFileObject;

/** A trial as a source file, with a statement on each line. */
final class Listing extends SimpleJavaFileObject {
  private static final String IMPORTS =
      "import dev.typedmx.*; import dev.typedmx.api.*; import dev.typedmx.api.ops.*;"
          + " import java.util.*;";

  private final Trial trial;
  private final List<String> lines = new ArrayList<>();
  private long failingLine = Long.MAX_VALUE;

  Listing(String name, Trial trial) {
    super(URI.create("string:///" + name + ".java"), Kind.SOURCE);
    this.trial = trial;
    Program program = trial.program();
    lines.add(IMPORTS + " final class " + name + " { static void run(MX mx) {");
    program.inputs().forEach(input -> lines.add(JavaText.declaration(input)));
    for (int i = 0; i < program.steps().size(); i++) {
      if (trial.failure() != null && trial.failure().step() == i) {
        failingLine = lines.size() + 1L;
      }
      var step = program.steps().get(i);
      lines.addAll(TypedMethod.of(step).orElseThrow().java("mx", step));
    }
    if (trial.failure() == null) {
      // A wrong inference then raises an alarm. These come last, so that they teach nothing.
      trial
          .types()
          .forEach((id, type) -> lines.add(Program.name(id) + ".expect(\"" + type + "\");"));
    }
    lines.add("}}");
  }

  Trial trial() {
    return trial;
  }

  /** Counted from 1, and past the end if no call fails. */
  long failingLine() {
    return failingLine;
  }

  /** The statements up to a line, with the real types of their results. */
  String upTo(long line) {
    StringBuilder text = new StringBuilder();
    for (String statement : lines.subList(1, (int) Math.min(line, lines.size() - 1))) {
      text.append(statement);
      trial.types().entrySet().stream()
          .filter(type -> statement.startsWith("NDArray " + Program.name(type.getKey()) + " "))
          .forEach(type -> text.append(" // ").append(type.getValue()));
      text.append('\n');
    }
    return text.toString();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return String.join("\n", lines);
  }
}
