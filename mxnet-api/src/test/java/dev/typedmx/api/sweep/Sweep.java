package dev.typedmx.api.sweep;

import dev.typedmx.api.ApiModel;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Spec;
import dev.typedmx.codegen.spec.SpecReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes mistaken calls in child JVMs. The exit status is 1 if there are findings. */
public final class Sweep {
  private static final int CALLS_PER_PROGRESS_LINE = 5000;

  private Sweep() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Options options;
    Iterator<Trial> trials;
    try {
      options = Options.parse(args);
      trials = trials(options);
    } catch (IllegalArgumentException | IOException e) {
      System.err.println(e + "\n\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    Tally tally = run(options, trials, finding -> System.out.println(finding.toLine()));
    System.err.println(tally.summary());
    System.exit(tally.findings().isEmpty() && tally.proof().faults().isEmpty() ? 0 : 1);
  }

  /** The calls that the options select. */
  static Iterator<Trial> trials(Options options) throws IOException {
    Stream<Trial> all =
        options.replay().isPresent()
            ? Files.readAllLines(options.replay().get()).stream()
                .filter(line -> !line.isBlank())
                .map(Trial::parse)
                .filter(trial -> options.operators().matcher(trial.op()).matches())
                .filter(trial -> !isAbsent(trial.op()))
            : planned(options);
    return all.limit(options.count().orElse(Long.MAX_VALUE))
        .skip(options.from())
        .filter(trial -> options.mistakes().matcher(trial.mistake()).find())
        .iterator();
  }

  static Tally run(Options options, Iterator<Trial> trials, Consumer<Finding> listener)
      throws IOException, InterruptedException {
    Tally tally = new Tally(listener);
    List<WorkerProcess> processes =
        options.routes().stream().map(r -> new WorkerProcess(r, options, tally)).toList();
    Set<String> known = new HashSet<>();
    try {
      for (long done = 1; trials.hasNext(); done++) {
        Trial trial = trials.next();
        if (options.once() && isKnown(trial, known)) {
          tally.skip();
        } else if (isFinding(trial, processes)) {
          known.add(trial.op() + " " + trial.mistake());
        }
        if (done % CALLS_PER_PROGRESS_LINE == 0) {
          System.err.println(done + " calls, " + tally.findings().size() + " findings");
        }
      }
    } finally {
      processes.forEach(WorkerProcess::close);
    }
    return tally;
  }

  /** A pair is known if it was found as a pair, or if either half was found by itself. */
  private static boolean isKnown(Trial trial, Set<String> known) {
    return Stream.concat(Stream.of(trial.mistake()), Stream.of(trial.mistake().split(" \\+ ", -1)))
        .anyMatch(kind -> known.contains(trial.op() + " " + kind));
  }

  private static boolean isFinding(Trial trial, List<WorkerProcess> processes)
      throws IOException, InterruptedException {
    for (WorkerProcess process : processes) {
      if (process.run(trial)) {
        return true;
      }
    }
    return false;
  }

  /** Findings on the newest line may be in operators that an older one lacks. */
  private static boolean isAbsent(String op) {
    return !TestedLine.IS_NEWEST
        && ApiModel.SPEC.entries().stream().noneMatch(e -> e.names().contains(op));
  }

  private static Stream<Trial> planned(Options options) throws IOException {
    List<RecordedCase> cases =
        RecordedCase.readAll(options.cases()).stream()
            .filter(recorded -> options.operators().matcher(recorded.op()).matches())
            .toList();
    if (cases.isEmpty()) {
      throw new IllegalArgumentException(
          "No recorded call's operator matches " + options.operators());
    }
    Spec spec =
        SpecReader.read("spec", Files.readAllBytes(TestedLine.SPEC), new Report()).orElseThrow();
    Plan plan = new Plan(cases, spec, options.seed());
    if (options.pairsOnly()) {
      return plan.pairs();
    }
    return options.count().isEmpty() ? plan.singles() : Stream.concat(plan.singles(), plan.pairs());
  }
}
