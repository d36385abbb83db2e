package dev.typedmx.api.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.MXNetException;
import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.MX;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The main class of a child JVM that serves one graph at a time, and judges its answers. */
final class RequestWorker {
  /** Starts a line of input with a form and a good call, for the graph that is served next. */
  static final String GRAPH = "@graph ";

  // Enough for a plan to be compiled, tried and used.
  private static final int WARM = 7;

  private static final Set<String> SCATTERING =
      Set.of("scatter_nd", "_scatter_set_nd", "_npx_index_update", "_contrib_index_copy");

  enum Verdict {
    /** The graph, or the request's arrays, cannot be made. */
    NOT_MADE,
    REFUSED,
    /** The direct calls answer it too, and give the same. */
    ANSWERED,
    WRONG
  }

  private record Judgement(Verdict verdict, String detail) {}

  private ServedCall served;
  private Trial good;
  private Reply usual;

  private RequestWorker() {}

  public static void main(String[] args) throws IOException {
    CappedJvm.endWithParent();
    RequestWorker worker = new RequestWorker();
    MX.open().close();
    answer(new Judgement(Verdict.ANSWERED, ""));
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    MX scope = MX.open();
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      try {
        if (line.startsWith(GRAPH)) {
          scope.close();
          scope = MX.open();
          String[] parts = line.split(" ", 3);
          answer(worker.serve(scope, GraphForm.valueOf(parts[1]), Trial.parse(parts[2])));
        } else {
          answer(worker.judge(scope, Trial.parse(line)));
        }
      } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
        answer(new Judgement(Verdict.WRONG, "threw " + e + " at " + e.getStackTrace()[0]));
      }
    }
    Runtime.getRuntime().halt(0);
  }

  private Judgement serve(MX scope, GraphForm form, Trial call) {
    if (served != null) {
      served.close();
    }
    good = call;
    try {
      served = new ServedCall(scope, call, form);
    } catch (IOException | ReflectiveOperationException e) {
      return new Judgement(Verdict.NOT_MADE, String.valueOf(e.getCause()));
    }
    usual = expected(call);
    // A node has no out. If its operator cannot do without, the model must refuse as the call does.
    if ((usual.refusal() != null && call.out().isEmpty()) || !served.readsAllInputs()) {
      return new Judgement(Verdict.NOT_MADE, String.valueOf(usual.refusal()));
    }
    for (int i = 0; i < WARM; i++) {
      Optional<String> fault = faultOfGoodRequest();
      if (fault.isPresent()) {
        return new Judgement(Verdict.WRONG, "the good request " + fault.get());
      }
    }
    return new Judgement(Verdict.ANSWERED, "");
  }

  private Judgement judge(MX scope, Trial request) {
    try (MX trial = scope.child()) {
      ServedCall.inputs(trial, request);
    } catch (IllegalArgumentException | MXNetException e) {
      return new Judgement(Verdict.NOT_MADE, "");
    }
    Reply want = expected(request);
    Worker.say(Worker.METHOD + "in the model");
    Reply got = served.served(request);
    Optional<String> fault = fault(request, want, got);
    if (fault.isEmpty() && got.refusal() != null) {
      fault = faultOfGoodRequest().map(words -> "the next good request " + words);
    }
    return fault.isPresent()
        ? new Judgement(Verdict.WRONG, fault.get())
        : new Judgement(got.refusal() == null ? Verdict.ANSWERED : Verdict.REFUSED, "");
  }

  private Reply expected(Trial request) {
    Worker.say(Worker.METHOD + "in a direct call");
    Reply direct = served.direct(request);
    return served.form() == GraphForm.LOOP ? direct.stacked() : direct;
  }

  private Optional<String> faultOfGoodRequest() {
    return fault(good, usual, served.served(good));
  }

  private Optional<String> fault(Trial request, Reply want, Reply got) {
    if (got.refusal() == null) {
      return want.refusal() != null
          ? Optional.of("is answered, and a direct call throws " + want.refusal())
          : want.difference(got, good.random() || writesOneCellTwice(request));
    }
    // A model takes no empty array, and a traced one only arrays like its examples.
    boolean declared =
        request.inputs().stream().anyMatch(input -> input.shape().size() == 0)
            || (served.form() == GraphForm.TRACED && !sameLayouts(request));
    // A loop's copy of a huge result can pass the child's cap, where the result alone does not.
    if (declared || String.valueOf(got.refusal().getMessage()).contains("Failed to allocate")) {
      return Optional.empty();
    }
    if (want.refusal() == null) {
      return Optional.of("is refused, and a direct call answers: " + got.refusal());
    }
    String words = String.valueOf(got.refusal().getMessage());
    // An old operator's node may run under its successor's name.
    String rule = String.valueOf(want.refusal().getMessage()).replace(request.op(), "");
    boolean named =
        got.refusal() instanceof IllegalArgumentException
            && words.contains("In node ")
            && words.contains(rule);
    return want.refusal() instanceof IllegalArgumentException && sameLayouts(request) && !named
        ? Optional.of("is refused without the layer and its rule: " + got.refusal())
        : Optional.empty();
  }

  private boolean sameLayouts(Trial request) {
    return layouts(request).equals(layouts(good));
  }

  private static List<List<Object>> layouts(Trial call) {
    return call.inputs().stream()
        .map(a -> List.<Object>of(a.dtype(), a.shape(), a.storage()))
        .toList();
  }

  /** Which value then stays is up to the threads, in a direct call too. */
  private static boolean writesOneCellTwice(Trial request) {
    return SCATTERING.contains(request.op())
        && request.inputs().stream()
            .filter(input -> input.name().startsWith("ind"))
            .anyMatch(
                input ->
                    input.data().stream()
                            .map(at -> Double.valueOf(at).longValue())
                            .distinct()
                            .count()
                        < input.data().size());
  }

  private static void answer(Judgement judgement) {
    Worker.say(
        Worker.ANSWER + judgement.verdict() + "\t" + judgement.detail().replaceAll("\\s+", " "));
  }
}
