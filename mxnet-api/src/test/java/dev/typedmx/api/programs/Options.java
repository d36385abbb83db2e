package dev.typedmx.api.programs;

import dev.typedmx.api.programs.route.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line, as {@link #USAGE} describes it. */
record Options(
    long seed,
    long from,
    long count,
    boolean replay,
    int workers,
    int threads,
    boolean checksHeap,
    Optional<String> python,
    Pattern only,
    Pattern without,
    List<Route> routes,
    int shrunk,
    int refusals,
    List<String> line) {

  static final String USAGE =
      """
      Run in the mxnet-api folder. Findings and a summary go to standard output.
        --seed=N         picks the programs (1)
        --count=N        how many (1000)
        --from=N         the number of the first (0)
        --replay=N       prints that one program and runs it; give the options that drew it
        --workers=N      child JVMs at once (1)
        --threads=N      OpenMP threads in each (1)
        --check-heap     makes a write past an array's end fatal, and the run slower
        --python=PATH    also compares calls with that interpreter's NumPy
        --only=REGEX     every program calls a method that matches, such as np.linalg.* or .*pooling
        --without=REGEX  no program calls a method that matches
        --routes=A,B     of copied, numpy, eager, recorded, training, float64, traced, exported,
                         forward, loaded, loaded-forward (all)
        --shrink=N       the most findings to shrink (40)
        --refusals=N     the most kinds of refusal to list (30)
      """;

  static Options parse(String... args) {
    Map<String, String> given = new HashMap<>();
    for (String arg : args) {
      String[] parts = arg.split("=", 2);
      given.put(parts[0], parts.length == 2 ? parts[1] : "");
    }
    Function<String, Optional<String>> take = name -> Optional.ofNullable(given.remove(name));
    Optional<Long> replay = take.apply("--replay").map(Long::valueOf);
    long from = Long.parseLong(take.apply("--from").orElse("0"));
    long count = Long.parseLong(take.apply("--count").orElse("1000"));
    Options options =
        new Options(
            Long.parseLong(take.apply("--seed").orElse("1")),
            replay.orElse(from),
            replay.isPresent() ? 1 : count,
            replay.isPresent(),
            Integer.parseInt(take.apply("--workers").orElse("1")),
            Integer.parseInt(take.apply("--threads").orElse("1")),
            take.apply("--check-heap").isPresent(),
            take.apply("--python"),
            Pattern.compile(take.apply("--only").orElse("")),
            Pattern.compile(take.apply("--without").orElse("")),
            take.apply("--routes")
                .map(labels -> Stream.of(labels.split(",", -1)).map(Route::of).sorted().toList())
                .orElse(List.of(Route.values())),
            Integer.parseInt(take.apply("--shrink").orElse("40")),
            Integer.parseInt(take.apply("--refusals").orElse("30")),
            List.of(args));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException("Unknown options: " + given.keySet());
    }
    return options;
  }
}
