package dev.typedmx.api.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.conformance.RecordedArray;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.rules.Observation;
import dev.typedmx.api.sweep.Outcome.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The main class of a child JVM: it makes the call on each line of its input, and answers. */
final class Worker {
  /** Starts a line with the outcome's parts, separated by tabs. */
  static final String ANSWER = "@answer ";

  /** Starts a line with the typed method that is about to run. */
  static final String METHOD = "@method ";

  /** Starts a line of input with an operator's typed methods, which comes before its first call. */
  static final String METHODS = "@methods ";

  /** Starts a line with what came of each way in which the call was made, before the answer. */
  static final String SEEN = "@seen ";

  private static final long MOST_ELEMENTS_READ = 1 << 20;

  private Worker() {}

  public static void main(String[] args) throws IOException {
    CappedJvm.endWithParent();
    Route route = Route.valueOf(args[0]);
    Map<String, TypedRoutes> methods = new HashMap<>();
    MX.open().close();
    answer(Outcome.of(Kind.RETURNED));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.startsWith(METHODS)) {
        TypedRoutes routes = TypedRoutes.parse(line.substring(METHODS.length()));
        methods.put(routes.operator().name(), routes);
        continue;
      }
      RecordedCase call = asCase(Trial.parse(line));
      List<Observation> seen = new ArrayList<>();
      Outcome outcome =
          switch (route) {
            case INVOKE ->
                observe(call, (mx, inputs) -> invoke(mx, mx, call, inputs), call.asked(), seen);
            case TYPED -> typed(methods.get(call.op()), call, seen);
            case GRADIENT -> attempt(call, (mx, inputs) -> gradients(mx, call, inputs));
            case BARE -> bare(call);
          };
      say(SEEN + Observation.toText(seen));
      answer(outcome);
    }
    Runtime.getRuntime().halt(0);
  }

  private static Outcome bare(RecordedCase call) {
    Scope bare = new Scope(Device.cpu()) {};
    try (bare) {
      return attempt(call, (mx, in) -> invoke(bare, mx, call, in).stream().map(mx::adopt).toList());
    }
  }

  private static List<NDArray> gradients(MX mx, RecordedCase call, List<NDArray> inputs) {
    List<NDArray> variables = floating(inputs);
    variables.forEach(NDArray::attachGrad);
    try (MX tape = mx.recording()) {
      List<NDArray> heads = floating(invoke(tape, tape, call, inputs));
      tape.backward(heads, options -> {});
    }
    return variables.stream().map(NDArray::grad).toList();
  }

  private static List<NDArray> floating(List<NDArray> arrays) {
    return arrays.stream().filter(array -> array.dtype().isFloatingPoint()).toList();
  }

  private static Outcome typed(TypedRoutes routes, RecordedCase call, List<Observation> seen) {
    Outcome worst = Outcome.of(Kind.NOT_MADE);
    Map<String, Observation> asked = routes.asked(call);
    for (var method : routes.ways(call).entrySet()) {
      say(METHOD + method.getKey());
      Outcome outcome = observe(call, method.getValue(), asked.get(method.getKey()), seen);
      if (outcome.kind().compareTo(worst.kind()) > 0) {
        worst =
            new Outcome(outcome.kind(), outcome.signal(), method.getKey() + " " + outcome.detail());
      }
    }
    return worst;
  }

  private static List<NDArray> invoke(Scope scope, MX mx, RecordedCase call, List<NDArray> inputs) {
    List<NDArray> out = call.destinations(mx, inputs);
    return out.isEmpty()
        ? scope.invoke(call.op(), inputs, call.params())
        : scope.invoke(call.op(), inputs, call.params(), out);
  }

  /** An operator may take its result's type from {@code out}, so such a result is not noted. */
  private static Outcome observe(
      RecordedCase call,
      BiFunction<MX, List<NDArray>, List<NDArray>> how,
      Observation asked,
      List<Observation> seen) {
    List<Observation> returned = new ArrayList<>();
    Outcome outcome =
        attempt(
            call,
            (mx, inputs) -> {
              List<NDArray> results = how.apply(mx, inputs);
              returned.add(call.hasDestination() ? asked : asked.giving(results));
              return results;
            });
    if (outcome.kind() == Kind.REFUSED) {
      seen.add(asked.failing(outcome.detail()));
    } else if (outcome.kind() == Kind.RETURNED
        && !(call.hasDestination() && asked.texts() != null)) {
      seen.addAll(returned);
    }
    return outcome;
  }

  private static Outcome attempt(
      RecordedCase call, BiFunction<MX, List<NDArray>, List<NDArray>> how) {
    try (MX root = MX.open()) {
      Outcome outcome;
      try (MX mx = call.training() ? root.training() : root.child()) {
        outcome = run(mx, call, how);
        settle(mx);
      }
      // Freeing is queued too, and is when malloc notices a write past the end.
      settle(root);
      if (outcome.signal().equals(MXNetException.class.getSimpleName())) {
        // A failure can leave work queued in oneDNN, which its next operator runs.
        root.invoke("Activation", List.of(root.array(new float[] {1})), Map.of("act_type", "relu"));
        settle(root);
      }
      return outcome;
    }
  }

  private static Outcome run(
      MX mx, RecordedCase call, BiFunction<MX, List<NDArray>, List<NDArray>> how) {
    List<NDArray> inputs;
    try {
      inputs = call.inputs().stream().map(input -> input.make(mx)).toList();
    } catch (IllegalArgumentException | MXNetException e) {
      return Outcome.of(Kind.NOT_MADE);
    }
    try {
      if (call.random()) {
        mx.seed(1);
      }
      List<NDArray> results = how.apply(mx, inputs);
      mx.waitAll();
      for (NDArray result : results) {
        if (result.shape().size() <= MOST_ELEMENTS_READ) {
          result.toRawBytes();
        }
      }
      return Outcome.of(Kind.RETURNED);
    } catch (AssertionError | RuntimeException | OutOfMemoryError | StackOverflowError e) {
      return thrown(e);
    }
  }

  private static Outcome thrown(Throwable e) {
    if (e instanceof AssertionError) {
      // With no cause it is the typed harness, which expects the results of a valid call.
      return e.getCause() == null ? Outcome.of(Kind.RETURNED) : thrown(e.getCause());
    }
    StackTraceElement[] stack = e.getStackTrace();
    if (e instanceof IllegalArgumentException
        || e instanceof MXNetException
        || e instanceof IllegalStateException
        || e.getClass() == IndexOutOfBoundsException.class) {
      return new Outcome(
          Kind.REFUSED, e.getClass().getSimpleName(), String.valueOf(e.getMessage()));
    }
    String where = stack.length == 0 ? "" : " at " + stack[0];
    return new Outcome(Kind.FAULTED, e.getClass().getSimpleName(), e.getMessage() + where);
  }

  static void settle(MX mx) {
    try {
      mx.waitAll();
    } catch (MXNetException expected) {
      // An error is a good end for a mistake.
    }
  }

  /** The typed harness looks at the first output's dtype, to tell whether it may name that. */
  private static RecordedCase asCase(Trial t) {
    RecordedArray output =
        t.inputs().isEmpty()
            ? new RecordedArray("", DType.FLOAT32, Shape.of(0), "default", List.of())
            : t.inputs().get(0);
    return new RecordedCase(
        "",
        t.op(),
        t.params(),
        t.inputs(),
        t.training(),
        t.out(),
        t.outArrays(),
        List.of(output),
        Map.of(),
        t.random());
  }

  private static void answer(Outcome outcome) {
    say(
        ANSWER
            + outcome.kind()
            + "\t"
            + outcome.signal()
            + "\t"
            + outcome.detail().replaceAll("\\s+", " "));
  }

  static void say(String line) {
    // The library may have left a line unfinished.
    System.out.print("\n" + line + "\n");
    System.out.flush();
  }
}
