package dev.typedmx.api.sweep;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line, as {@link #USAGE} describes it. */
record Options(
    long seed,
    Optional<Long> count,
    long from,
    Pattern operators,
    Pattern mistakes,
    boolean pairsOnly,
    boolean once,
    Optional<Path> replay,
    Path cases,
    List<Route> routes,
    Duration timeout,
    int megabytes) {

  static final String USAGE =
      """
      Run in the mxnet-api folder. Findings go to standard output, and a summary to standard error.
        --seed=N           picks the calls (1)
        --count=N          how many: single mistakes first, then pairs (each single mistake)
        --from=N           leaves out the first N of them, to resume or to share out a sweep (0)
        --operators=REGEX  only operators whose whole name matches
        --mistakes=REGEX   only calls whose kind of mistake has a match
        --pairs            no single mistakes; needs --count
        --once             after a finding, skips that operator's calls with that kind of mistake
        --replay=FILE      makes the calls in a file of findings, and no others
        --cases=FOLDER     the recorded calls to start from (the tests' own)
        --routes=A,B       of invoke, typed, gradient, bare; a finding skips the rest (invoke,typed)
        --timeout=SECONDS  processor time for a call (3)
        --memory=MB        memory for a child JVM (1200)
      """;

  static Options parse(String... args) {
    Map<String, String> given = new HashMap<>();
    for (String arg : args) {
      String[] parts = arg.split("=", 2);
      given.put(parts[0], parts.length == 2 ? parts[1] : "");
    }
    Options options =
        new Options(
            Long.parseLong(take(given, "--seed").orElse("1")),
            take(given, "--count").map(Long::valueOf),
            Long.parseLong(take(given, "--from").orElse("0")),
            Pattern.compile(take(given, "--operators").orElse(".*")),
            Pattern.compile(take(given, "--mistakes").orElse("")),
            take(given, "--pairs").isPresent(),
            take(given, "--once").isPresent(),
            take(given, "--replay").map(Path::of),
            Path.of(take(given, "--cases").orElse("src/test/resources/operator-cases")),
            Stream.of(take(given, "--routes").orElse("invoke,typed").split(",", -1))
                .map(route -> Route.valueOf(route.toUpperCase(Locale.ROOT)))
                .toList(),
            Duration.ofMillis(
                (long) (1000 * Double.parseDouble(take(given, "--timeout").orElse("3")))),
            Integer.parseInt(take(given, "--memory").orElse("1200")));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException("Unknown options: " + given.keySet());
    }
    if (options.pairsOnly() && options.count().isEmpty()) {
      throw new IllegalArgumentException("Pairs never run out, so --pairs needs --count");
    }
    return options;
  }

  private static Optional<String> take(Map<String, String> given, String name) {
    return Optional.ofNullable(given.remove(name));
  }
}
