package dev.typedmx.api.programs.mistakes;

import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.route.JavaText;
import dev.typedmx.api.programs.route.Route;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scores the checker on drawn programs. Its exit status is 1 if a goal is missed. */
final class Mistakes {
  private static final String USAGE =
      """
      Run in the mxnet-api folder. False alarms and a summary go to standard output.
        --seed=N       picks the programs (1)
        --count=N      how many (1000)
        --misses       also prints each mistake that the checker missed
        --trials=FILE  keeps the programs and what they did; if it exists, only compiles those
      """;

  // oneDNN keeps the code of every kernel that it has made, which would reach the cap on memory.
  private static final int PROGRAMS_PER_CHILD = 600;
  private static final int TRIALS_PER_COMPILATION = 1000;
  private static final int MEGABYTES = 3000;
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private Mistakes() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Map<String, String> given = new HashMap<>(Map.of("--seed", "1", "--count", "1000"));
    for (String arg : args) {
      if (!arg.matches("--(seed|count)=\\d+|--misses|--trials=.+")) {
        System.err.println("Unknown option: " + arg + "\n" + USAGE);
        System.exit(2);
      }
      String[] parts = arg.split("=", 2);
      given.put(parts[0], parts[parts.length - 1]);
    }
    System.exit(run(given, System.out).meetsGoals() ? 0 : 1);
  }

  static Score run(Map<String, String> options, PrintStream out)
      throws IOException, InterruptedException {
    Score score = new Score(out, options.containsKey("--misses"));
    Optional<Path> file = Optional.ofNullable(options.get("--trials")).map(Path::of);
    List<Trial> trials;
    if (file.filter(Files::exists).isPresent()) {
      trials =
          Files.readAllLines(file.get()).stream()
              .map(line -> TrialWorker.GSON.fromJson(line, Trial.class))
              .toList();
    } else {
      trials = draw(options.get("--seed"), Long.parseLong(options.get("--count")), score);
      if (file.isPresent()) {
        Files.write(file.get(), trials.stream().map(TrialWorker.GSON::toJson).toList());
      }
    }
    for (int from = 0; from < trials.size(); from += TRIALS_PER_COMPILATION) {
      score.judge(trials.subList(from, Math.min(trials.size(), from + TRIALS_PER_COMPILATION)));
    }
    score.summarize();
    return score;
  }

  private static List<Trial> draw(String seed, long count, Score score)
      throws IOException, InterruptedException {
    List<Trial> trials = new ArrayList<>();
    for (long index = 0; index < count; ) {
      try (CappedJvm child = new CappedJvm(TrialWorker.class, List.of(seed), MEGABYTES, 1, false)) {
        var ending = child.await(LIMIT, List.of(), TrialWorker.REPLY, new HashMap<>());
        if (ending.isPresent()) {
          throw new IOException("The child JVM did not start: " + ending.get());
        }
        long end = Math.min(count, index + PROGRAMS_PER_CHILD);
        for (; index < end && ending.isEmpty(); index++) {
          Map<String, String> heard = new HashMap<>();
          child.send("" + index);
          ending = child.await(LIMIT, List.of(TrialWorker.PROGRAM), TrialWorker.REPLY, heard);
          if (ending.isEmpty()) {
            trials.addAll(
                List.of(TrialWorker.GSON.fromJson(heard.get(TrialWorker.REPLY), Trial[].class)));
          } else {
            Program last = TrialWorker.GSON.fromJson(heard.get(TrialWorker.PROGRAM), Program.class);
            String text = last == null ? "" : JavaText.of(last, Route.EAGER);
            score.fault("// Program %s: %s\n%s".formatted(index, ending.get(), text));
          }
        }
      }
    }
    return trials;
  }
}
