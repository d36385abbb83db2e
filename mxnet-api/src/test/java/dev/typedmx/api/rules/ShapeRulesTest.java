package dev.typedmx.api.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.rules.Proof.Verdict;
import dev.typedmx.codegen.model.ShapeRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The sweep and the comparison with NumPy have proofs of their own. */
class ShapeRulesTest {
  private static final Path CASES = Path.of("src/test/resources/operator-cases");

  @Test
  void nineteenOfTwentyPublicMethodsHaveARuleAndTheRestAReason() throws IOException {
    List<String[]> rows =
        Files.readAllLines(TestedLine.TARGET.resolve("api-coverage.tsv")).stream()
            .map(line -> line.split("\t", -1))
            .filter(row -> row[0].equals(ShapeRules.REGISTRY) && !row[1].startsWith("internal()"))
            .toList();
    long whole =
        rows.stream().filter(row -> List.of("shape dtype", "needs").contains(row[2])).count();
    long any = rows.stream().filter(row -> !row[3].isEmpty()).count();
    System.out.println(
        rows.size() + " methods: " + any + " with a rule, " + whole + " with both shape and dtype");

    assertThat(rows.size()).isGreaterThan(1000);
    assertThat(whole * 100).isAtLeast(rows.size() * 95L);
    assertWithMessage("methods that no entry speaks of")
        .that(
            rows.stream().filter(row -> row[4].startsWith("No entry")).map(row -> row[1]).toList())
        .isEmpty();
  }

  @Test
  void eachRecordedCallByNameGivesWhatItsRuleSays() throws IOException {
    Proof proof = new Proof();
    for (RecordedCase call : RecordedCase.readAll(CASES)) {
      if (!call.hasDestination()) {
        observe(
            call, call.asked(), proof, mx -> mx.invoke(call.op(), inputs(mx, call), call.params()));
      }
    }
    proof.assertSound("recorded calls by name", 80);
  }

  @Test
  void eachRecordedCallOfEachMethodGivesWhatItsRuleSays() throws IOException {
    Proof proof = new Proof();
    Map<String, TypedRoutes> routes = new HashMap<>();
    for (RecordedCase call : RecordedCase.readAll(CASES)) {
      TypedRoutes own = routes.computeIfAbsent(call.op(), TypedRoutes::of);
      Map<String, Observation> asked = own.asked(call);
      own.ways(call)
          .forEach(
              (route, way) ->
                  observe(call, asked.get(route), proof, mx -> way.apply(mx, inputs(mx, call))));
    }
    proof.assertSound("recorded calls of methods", 80);
  }

  @Test
  void aSubstituteMayTakeDtypesThatItsOperatorRefuses() {
    Proof proof = new Proof();
    try (MX mx = MX.open()) {
      NDArray data = mx.np().ones(Shape.of(2, 3, 4));
      NDArray weight = mx.np().ones(Shape.of(3, 3, 2));
      NDArray channels = mx.np().ones(Shape.of(3));
      NDArray deep = mx.np().ones(Shape.of(1, 1, 1, 1, 1, 1, 2));
      for (DType dtype : List.of(DType.FLOAT32, DType.FLOAT64, DType.INT32)) {
        proof.add(invoke(mx, "GroupNorm", Map.of(), data, channels, mx.np().cast(channels, dtype)));
        proof.add(
            invoke(
                mx,
                "Deconvolution",
                Map.of("kernel", "(2,)", "dilate", "(2,)", "num_filter", "3"),
                data,
                mx.np().cast(weight, dtype)));
        proof.add(invoke(mx, "Concat", Map.of("dim", "0"), deep, mx.np().cast(deep, dtype)));
        proof.add(invoke(mx, "stack", Map.of(), deep, mx.np().cast(deep, dtype)));
      }
    }
    proof.assertSound("calls that a substitute answers", 30);
  }

  @Test
  void aKernelMayTakeShapesThatItsDescriptionRulesOut() {
    Proof proof = new Proof();
    try (MX mx = MX.open()) {
      NDArray rows = mx.np().ones(Shape.of(16, 2));
      proof.add(invoke(mx, "LRN", Map.of("nsize", "3"), rows));
      proof.add(
          invoke(mx, "LeakyReLU", Map.of("act_type", "prelu"), rows, mx.np().ones(Shape.of(16))));
    }
    proof.assertSound("calls with unusual shapes", 99);
  }

  /** What comes of a call by name. */
  static Observation invoke(MX mx, String operator, Map<String, String> texts, NDArray... inputs) {
    Observation asked = Observation.ofOperator(operator, List.of(inputs), texts);
    try {
      List<NDArray> results = mx.invoke(operator, List.of(inputs), texts);
      mx.waitAll();
      return asked.giving(results);
    } catch (IllegalArgumentException | MXNetException e) {
      return asked.failing(e.toString());
    }
  }

  @Test
  void aProofFindsAWrongResultAndAFalseAlarm() {
    Proof proof = new Proof();
    ArrayType wide = ArrayType.parse("float32[2, 3]");
    ArrayType tall = ArrayType.parse("float32[3, 2]");
    String id = "np().matmul(NDArray, NDArray)";
    Observation fitting = Observation.ofMethod(id, List.of(wide, tall), List.of());
    Observation clashing = Observation.ofMethod(id, List.of(wide, wide), List.of());

    assertThat(ApiModel.API.shapeRules().byMethod()).containsKey(id);
    assertThat(proof.add(fitting.giving(List.of(ArrayType.parse("float32[2, 2]")))).verdict())
        .isEqualTo(Verdict.KNOWN);
    assertThat(proof.add(clashing.failing("")).verdict()).isEqualTo(Verdict.CAUGHT);
    assertThat(proof.faults()).isEmpty();
    assertThat(proof.add(fitting.giving(List.of(wide))).verdict()).isEqualTo(Verdict.WRONG);
    assertThat(proof.add(fitting.giving(List.of(ArrayType.parse("int32[2, 2]")))).verdict())
        .isEqualTo(Verdict.WRONG);
    assertThat(proof.add(clashing.giving(List.of(wide))).verdict()).isEqualTo(Verdict.FALSE_ALARM);
    assertThat(proof.faults()).hasSize(3);
  }

  private static List<NDArray> inputs(MX mx, RecordedCase call) {
    return call.inputs().stream().map(input -> input.make(mx)).toList();
  }

  private static void observe(
      RecordedCase call, Observation asked, Proof proof, Function<MX, List<NDArray>> how) {
    try (MX root = MX.open()) {
      MX mx = call.training() ? root.training() : root;
      List<NDArray> results = how.apply(mx);
      mx.waitAll();
      proof.add(asked.giving(results));
    } catch (AssertionError e) {
      // Some methods of np() refuse what their operator takes.
      proof.add(asked.failing(e.toString()));
    }
  }
}
