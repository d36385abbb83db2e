package dev.typedmx.api.sweep;

import com.google.gson.JsonObject;
import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.sweep.RequestPlan.Session;
import dev.typedmx.api.sweep.RequestWorker.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Sends bad requests to models in a child JVM, and holds each answer to that of the direct calls.
 * The exit status is 1 if there are findings.
 *
 * <p>It puts a recorded call in a model, with a node before each input, and sends it requests with
 * the sweep's mistakes in values, shapes, dtypes and storage types.
 *
 * <p>The operators are those with a rule on values, or those of {@code --operators=REGEX}. It goes
 * on until {@code --count} requests have been refused. Graphs take turns in these forms: loaded and
 * warm, fused, serialized, traced (2.0), in a branch, a loop or a subgraph, and called by {@code
 * forward}, recorded or not. Each of these is a finding:
 *
 * <ul>
 *   <li>The child JVM dies or hangs.
 *   <li>The model answers where the direct calls refuse, refuses where they answer, or gives other
 *       values. Values are not compared for random operators, nor where a scatter writes one cell
 *       twice. A refusal for lack of memory is let pass.
 *   <li>The refusal of a value does not name the node, the rule and the value.
 *   <li>The good request's answer has changed after a refusal.
 *   <li>An operator with a rule on values had no graph.
 * </ul>
 *
 * <p>{@code BadRequestsTest} runs one graph of each such operator on each line.
 */
public final class BadRequests implements AutoCloseable {
  private static final String USAGE =
      """
      Run in the mxnet-api folder. Findings go to standard output, and a summary to standard error.
        --seed=N           picks the graphs and the requests (1)
        --count=N          goes on until so many requests have been refused (20000)
        --operators=REGEX  operators whose whole name matches (those with a rule on values)
        --requests=N       for each graph (60)
      """;
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private final Consumer<String> listener;
  private final List<String> findings = new ArrayList<>();
  private final Set<String> served = new TreeSet<>();
  private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
  private final Map<String, String> unmade = new HashMap<>();
  private int graphs;
  private int deaths;
  private CappedJvm child;

  BadRequests(Consumer<String> listener) {
    this.listener = listener;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, String> options =
        new HashMap<>(Map.of("--seed", "1", "--count", "20000", "--requests", "60"));
    options.put("--operators", String.join("|", RequestPlan.withRulesOnValues()));
    for (String arg : args) {
      String[] parts = arg.split("=", 2);
      if (parts.length < 2 || options.put(parts[0], parts[1]) == null) {
        System.err.println("Unknown option: " + arg + "\n\n" + USAGE);
        System.exit(2);
      }
    }
    Pattern operators = Pattern.compile(options.get("--operators"));
    RequestPlan plan = new RequestPlan(Long.parseLong(options.get("--seed")), operators);
    int count = Integer.parseInt(options.get("--count"));
    boolean clean;
    try (BadRequests run = new BadRequests(BadRequests::print)) {
      // Some operators refuse nothing, so the rounds are limited too.
      for (int turn = 0; turn < count && run.counted(Verdict.REFUSED) < count; turn++) {
        run.round(plan, turn, Integer.parseInt(options.get("--requests")));
        System.err.println(run.summary());
      }
      run.requireGraphs(
          RequestPlan.withRulesOnValues().stream().filter(operators.asMatchPredicate()).toList());
      System.err.println(run.findings().size() + " findings");
      clean = run.findings().isEmpty();
    }
    System.exit(clean ? 0 : 1);
  }

  private static void print(String finding) {
    System.out.println(finding);
  }

  /** Serves one graph of each operator, in the next of its forms that can be made. */
  void round(RequestPlan plan, int turn, int requests) throws IOException, InterruptedException {
    for (String operator : plan.operators()) {
      for (int skipped = 0; skipped < GraphForm.values().length; skipped++) {
        if (serve(plan.session(operator, turn + skipped, requests))) {
          break;
        }
      }
    }
  }

  /** Tells whether the graph could be made. */
  private boolean serve(Session session) throws IOException, InterruptedException {
    Verdict opened = open(session);
    if (opened != Verdict.ANSWERED) {
      return opened == Verdict.WRONG;
    }
    served.add(session.good().op());
    graphs++;
    for (Trial request : session.requests()) {
      Verdict verdict = send(session, request, request.toJson().toString());
      verdicts.merge(verdict, 1, Integer::sum);
      if (verdict == Verdict.WRONG && open(session) != Verdict.ANSWERED) {
        break;
      }
    }
    return true;
  }

  /** Makes a finding of each of these operators that no graph has held. */
  void requireGraphs(List<String> operators) {
    operators.stream()
        .filter(operator -> !served.contains(operator))
        .forEach(
            operator ->
                found(
                    "No graph held %s: %s"
                        .formatted(
                            operator, unmade.getOrDefault(operator, "it has no recorded call"))));
  }

  int counted(Verdict verdict) {
    return verdicts.getOrDefault(verdict, 0);
  }

  List<String> findings() {
    return findings;
  }

  String summary() {
    return "%s graphs of %s operators: %s requests refused, %s answered rightly, %s wrong, %s deaths"
        .formatted(
            graphs,
            served.size(),
            counted(Verdict.REFUSED),
            counted(Verdict.ANSWERED),
            findings.size() - deaths,
            deaths);
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
    }
    child = null;
  }

  private Verdict open(Session session) throws IOException, InterruptedException {
    if (child == null) {
      child = new CappedJvm(RequestWorker.class, List.of(), 1200, 2, false);
      if (child.await(START_LIMIT, List.of(), Worker.ANSWER, new HashMap<>()).isPresent()) {
        throw new IOException("The child JVM did not start");
      }
    }
    String line = RequestWorker.GRAPH + session.form() + " " + session.good().toJson();
    return send(session, session.good(), line);
  }

  private Verdict send(Session session, Trial trial, String line) throws InterruptedException {
    child.send(line);
    Map<String, String> heard = new HashMap<>();
    Optional<CappedJvm.Ending> ending =
        child.await(LIMIT, List.of(Worker.METHOD), Worker.ANSWER, heard);
    String[] answer = heard.getOrDefault(Worker.ANSWER, Verdict.WRONG + "\t").split("\t", 2);
    Verdict verdict = Verdict.valueOf(answer[0]);
    if (ending.isPresent()) {
      deaths++;
      answer[1] =
          String.join(" ", ending.get().signal(), heard.get(Worker.METHOD), ending.get().words());
      close();
    }
    if (verdict == Verdict.WRONG) {
      JsonObject json = trial.toJson();
      json.addProperty("form", session.form().name());
      json.addProperty("detail", answer[1]);
      found(json.toString());
    } else if (verdict == Verdict.NOT_MADE) {
      unmade.put(trial.op(), answer[1]);
    }
    return verdict;
  }

  private void found(String finding) {
    findings.add(finding);
    listener.accept(finding);
  }
}
