package dev.typedmx.api.programs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.api.UserCode;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.route.Counts;
import dev.typedmx.api.programs.route.JavaText;
import dev.typedmx.api.programs.route.Route;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The tester itself: it finds what is planted, raises no false alarm, and prints what compiles. */
@OnlyOn(line = "2.0", because = "It tests the tester, which is the same for both lines")
final class ProgramsToolTest {
  private static final String SOUND = "np.(add|subtract|multiply|reshape|transpose|negative|sum)";

  @Test
  void oneWrongElementIsFoundAndShrunk() throws Exception {
    Finding finding = planted("np.tanh", "eager");
    assertThat(finding.signature()).isEqualTo("eager value: tanh");
    assertThat(finding.program().inputs().get(0).values().size()).isEqualTo(1);
  }

  @Test
  void oneWrongElementOfAGradientIsFoundAndShrunk() throws Exception {
    Finding finding = planted("np.sin", "recorded,training");
    assertThat(finding.signature()).endsWith("gradient: sin");
    assertThat(finding.fault().detail()).contains("gradient should be");
  }

  @Test
  void aNanGradientIsFoundAndShrunk() throws Exception {
    Finding finding = planted("np.cos", "recorded,training");
    assertThat(finding.signature()).endsWith("nan gradient: cos");
    assertThat(finding.fault().detail()).endsWith("but is NaN");
  }

  @Test
  void aDeathIsFoundAndShrunk() throws Exception {
    Finding finding = planted("np.arctan", "training");
    assertThat(finding.signature()).isEqualTo("training death: arctan");
    assertThat(finding.fault().detail()).startsWith("SIGSEGV");
  }

  @Test
  void whatRoundingDecidesIsMoot() throws Exception {
    // In float32 the sum is 1, and in float64 a little less.
    Program program =
        program(
            List.of("1.0"),
            Step.of("np.subtract", Argument.array(0), 0x1p-30),
            Step.of("np.floor", Argument.array(1)));
    assertMoot(program, Route.COPIED, "reference: rounding can change it altogether");
  }

  @Test
  void aKinkIsMootEvenIfALaterCallUndoesIt() throws Exception {
    // This is x - 1, to which the chain rule may give the slope 0 at 1.
    Program program =
        program(
            List.of("1.0"),
            Step.of("np.subtract", Argument.array(0), 1.0),
            Step.of("np.negative", Argument.array(1)),
            Step.of("npx.relu", Argument.array(1)),
            Step.of("npx.relu", Argument.array(2)),
            Step.of("np.subtract", Argument.array(3), Argument.array(4)));
    assertMoot(program, Route.RECORDED, "quotients: a kink");
  }

  @Test
  void aProgramIsTheSameAloneAndCompilesOnEveryRoute() throws Exception {
    List<Program> programs = new ArrayList<>();
    try (WorkerProcess process = new WorkerProcess(Options.parse(), Worker.class)) {
      for (int index = 0; index < 60; index++) {
        programs.add(process.send(new Request(index, null, List.of(), true)).program());
      }
    }
    try (WorkerProcess process = new WorkerProcess(Options.parse(), Worker.class)) {
      assertThat(process.send(new Request(41, null, List.of(), true)).program())
          .isEqualTo(programs.get(41));
    }
    StringBuilder methods = new StringBuilder();
    Set<Route> printed = EnumSet.noneOf(Route.class);
    for (Program program : programs) {
      for (Route route : Route.values()) {
        if (route.suits(route.formOf(program))
            && (printed.add(route) || route == Route.TRAINING || route == Route.EAGER)) {
          methods.append(
              "void test%s() throws Exception {\n%s}\n"
                  .formatted(methods.length(), JavaText.of(program, route)));
        }
      }
    }
    assertThat(printed).containsExactlyElementsIn(Route.values());
    assertThat(UserCode.compile("Printed", "", methods.toString())).succeeded();
  }

  private static Finding planted(String method, String routes) throws Exception {
    Options options =
        Options.parse(
            "--count=4",
            "--shrink=1",
            "--only=" + method,
            "--without=(?!(%s|%s)$).*".formatted(SOUND, method),
            "--routes=" + routes);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Report report = Programs.run(options, PlantedWorker.class, new PrintStream(out, true, UTF_8));
    assertThat(report.isClean()).isFalse();
    assertThat(report.counts().get(Counts.TOTALS, "programs")).isEqualTo(4);
    Finding finding = report.findings().get(0);
    assertThat(finding.program().steps()).hasSize(1);
    assertThat(out.toString(UTF_8)).contains(finding.java());
    assertThat(UserCode.compile("Printed", "", "void test() {\n" + finding.java() + "}"))
        .succeeded();
    return finding;
  }

  /** The input is array 0, and each call gives the next. */
  private static Program program(List<String> values, Step... calls) {
    Input input =
        new Input(
            0,
            Input.Role.DATA,
            DType.FLOAT32,
            List.of(values.size()),
            new Fill(0, 0, 0, 1, false, values),
            true);
    List<Step> steps =
        IntStream.range(0, calls.length).mapToObj(i -> calls[i].giving(List.of(i + 1))).toList();
    return new Program(0, List.of(input), steps, List.of(calls.length));
  }

  private static void assertMoot(Program program, Route route, String why) throws Exception {
    try (WorkerProcess process = new WorkerProcess(Options.parse(), Worker.class)) {
      Reply reply = process.send(Request.of(program, route));
      assertThat(reply.fault()).isNull();
      assertThat(reply.counts().section(Counts.MOOT)).containsExactly(why, 1L);
    }
  }
}
