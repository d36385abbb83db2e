package dev.typedmx.api.sweep;

import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.rules.Observation;
import dev.typedmx.api.sweep.Outcome.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A JVM that runs {@link Worker} under caps, until a call kills it. */
final class Child implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);

  private final Route route;
  private final Set<String> described = new HashSet<>();
  private final CappedJvm jvm;
  private final Duration limit;
  private List<Observation> seen = List.of();

  Child(Route route, Options options) throws IOException, InterruptedException {
    this.route = route;
    limit = options.timeout();
    jvm = new CappedJvm(Worker.class, List.of(route.name()), options.megabytes(), 2, true);
    Outcome start = await(START_LIMIT);
    if (start.isFatal()) {
      close();
      throw new IOException(
          "The child JVM did not start: " + start.signal() + " " + start.detail());
    }
  }

  Outcome run(Trial trial) throws InterruptedException {
    if (route == Route.TYPED && described.add(trial.op())) {
      jvm.send(Worker.METHODS + TypedRoutes.of(trial.op()).toText());
    }
    jvm.send(trial.toJson().toString());
    return await(limit);
  }

  /** What came of the last call, by each way in which it was made. */
  List<Observation> seen() {
    return seen;
  }

  @Override
  public void close() {
    jvm.close();
  }

  private Outcome await(Duration cap) throws InterruptedException {
    Map<String, String> heard = new HashMap<>();
    Optional<CappedJvm.Ending> ending =
        jvm.await(cap, List.of(Worker.METHOD, Worker.SEEN), Worker.ANSWER, heard);
    seen = Observation.parse(heard.getOrDefault(Worker.SEEN, "[]"));
    if (ending.isEmpty()) {
      String[] parts = heard.get(Worker.ANSWER).split("\t", 3);
      return new Outcome(Kind.valueOf(parts[0]), parts[1], parts[2]);
    }
    String method = heard.containsKey(Worker.METHOD) ? heard.get(Worker.METHOD) + " " : "";
    return new Outcome(
        ending.get().hung() ? Kind.HUNG : Kind.DIED,
        ending.get().signal(),
        method + ending.get().words());
  }
}
