package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.MX;
import dev.typedmx.api.TestedLine;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Replays recorded calls through every typed method that can express them, and by name where none
 * can. {@code -Dtypedmx.cases=DIR} replays another folder.
 *
 * <p>It compares the results, and the inputs afterwards. Methods of {@code np()} that repair their
 * operator are compared with NumPy in place of this, and their operators are reached through {@code
 * internal()}. Four operators have no call: {@code _contrib_fft} and {@code _contrib_count_sketch}
 * need a GPU, and a recorded call cannot carry the file of {@code _cvimread} or the bytes of {@code
 * _imdecode}.
 */
class OperatorConformanceTest {
  private static final Path OWN_CASES = Path.of("src/test/resources/operator-cases");

  private final Map<String, List<Method>> methods =
      ApiModel.operatorMethods().stream().collect(Collectors.groupingBy(Method::operator));
  private final Map<String, Declaration> operators =
      ApiModel.SPEC.entries().stream()
          .filter(entry -> entry.registry() == Registry.OPERATORS)
          .collect(Collectors.toMap(Declaration::name, entry -> entry));

  private interface Replay {
    List<NDArray> run(MX mx, List<NDArray> inputs) throws ReflectiveOperationException;
  }

  @Test
  void recordedCallsGiveTheirResults() throws IOException {
    String other = System.getProperty("typedmx.cases", "");
    List<RecordedCase> cases = RecordedCase.readAll(other.isBlank() ? OWN_CASES : folder(other));
    List<String> failures = new ArrayList<>();
    List<String> byName = new ArrayList<>();
    Set<String> reached = new HashSet<>();
    int typed = 0;
    for (RecordedCase recorded : cases) {
      List<TypedCall> calls = typedCalls(recorded);
      Optional<String> failure =
          calls.isEmpty()
              ? failure(recorded, "by name", (mx, inputs) -> invoke(mx, recorded, inputs))
              : calls.stream()
                  .flatMap(call -> failure(recorded, call.method().route(), replay(call)).stream())
                  .findFirst();
      if (failure.isPresent()) {
        failures.add(failure.get());
      } else if (calls.isEmpty()) {
        byName.add(recorded.where() + " " + recorded.op() + " " + recorded.params());
      } else {
        typed++;
        reached.add(recorded.op());
      }
    }
    Files.write(TestedLine.TARGET.resolve("cases-run-by-name.txt"), byName);
    System.out.printf(
        Locale.ROOT,
        "%d cases: %d typed, %d by name, %d failed%n",
        cases.size(),
        typed,
        byName.size(),
        failures.size());

    assertWithMessage("cases found").that(cases).isNotEmpty();
    assertWithMessage("%s", String.join("\n", failures)).that(failures.size()).isEqualTo(0);
    if (other.isBlank()) {
      assertThat(typed * 100).isAtLeast(cases.size() * 90);
      assertWithMessage("operators that no typed call reached")
          .that(
              cases.stream()
                  .map(RecordedCase::op)
                  .filter(op -> !reached.contains(op))
                  .distinct()
                  .toList())
          .isEmpty();
      assertThat(reached).hasSize(TestedLine.IS_NEWEST ? 655 : 567);
    }
  }

  @Test
  void aWrongResultIsAFailure() throws IOException {
    RecordedCase abs =
        RecordedCase.readAll(OWN_CASES).stream()
            .filter(c -> c.op().equals("abs"))
            .findFirst()
            .orElseThrow();

    assertThat(
            failure(abs, "negated", (mx, in) -> List.of(mx.nd().negative(mx.nd().abs(in.get(0))))))
        .isPresent();
    assertThat(failure(abs, "plain", (mx, in) -> List.of(mx.nd().abs(in.get(0))))).isEmpty();
  }

  /** Tests run in the module's folder, but a relative path is meant from where Maven started. */
  private static Path folder(String path) {
    return Path.of(System.getProperty("typedmx.start", "")).resolve(path);
  }

  private List<TypedCall> typedCalls(RecordedCase recorded) {
    return methods.getOrDefault(recorded.op(), List.of()).stream()
        .filter(method -> answersAsTheOperator(method, recorded))
        .flatMap(method -> Translation.of(recorded, operators.get(recorded.op()), method).stream())
        .toList();
  }

  /** Of hand-written code, only the classic repairs and promotion keep the operator's meaning. */
  private static boolean answersAsTheOperator(Method method, RecordedCase recorded) {
    String through = method.signature().through();
    if (givesPositions(method)) {
      return recorded.out().isEmpty() && recorded.outArrays().isEmpty();
    }
    // Cuts reads its indices as Python does.
    return through == null
        || through.equals("numpy.Operands.mixed")
        || through.equals("numpy.OlderKernels.arithmetic")
        || (through.startsWith("classic.") && !through.startsWith("classic.Cuts."));
  }

  private static boolean givesPositions(Method method) {
    String through = method.signature().through();
    return through != null && through.startsWith("classic.Positions.");
  }

  /** Positions come as int64, and are compared in the dtype that the operator gave them. */
  private static Replay replay(TypedCall call) {
    if (!givesPositions(call.method())) {
      return call::run;
    }
    return (mx, inputs) -> {
      NDArray positions = call.run(mx, inputs).get(0);
      assertThat(positions.dtype()).isEqualTo(DType.INT64);
      return List.of(mx.np().cast(positions, call.recorded().outputs().get(0).dtype()));
    };
  }

  private static List<NDArray> invoke(MX mx, RecordedCase recorded, List<NDArray> inputs) {
    List<NDArray> out = recorded.destinations(mx, inputs);
    return out.isEmpty()
        ? mx.invoke(recorded.op(), inputs, recorded.params())
        : mx.invoke(recorded.op(), inputs, recorded.params(), out);
  }

  private static Optional<String> failure(RecordedCase recorded, String how, Replay replay) {
    try (MX root = MX.open()) {
      MX mx = recorded.training() ? root.training() : root;
      List<NDArray> inputs = recorded.inputs().stream().map(input -> input.make(mx)).toList();
      recorded.check(inputs, replay.run(mx, inputs));
      return Optional.empty();
    } catch (AssertionError | RuntimeException | ReflectiveOperationException e) {
      return Optional.of(
          recorded.where()
              + " "
              + recorded.op()
              + " "
              + how
              + ": "
              + e.toString().replace('\n', ' '));
    }
  }
}
