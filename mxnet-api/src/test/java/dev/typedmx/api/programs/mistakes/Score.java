package dev.typedmx.api.programs.mistakes;

import com.sun.source.util.JavacTask;
import dev.typedmx.api.programs.route.Counts;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** Compiles trials, and compares what the checker says with what happened when they ran. */
final class Score {
  static final String VALID = "valid programs";
  static final String SURVIVORS = "mutants that run to their end";
  static final String ON_VALUES = "mutants that fail only on their values";
  static final String FAILING = "mutants that fail whatever their values";
  static final String CAUGHT = "caught at the call that fails";
  static final String FALSE_ALARMS = "false alarms";
  static final String FAULTS = "other messages, deaths and hangs";

  private static final String MISSES = "misses";
  private static final Pattern ALARM = Pattern.compile("\\[typedmx:(shape|dtype|scope)] ");

  private final PrintStream out;
  private final boolean printsMisses;
  private final Counts counts = new Counts();

  Score(PrintStream out, boolean printsMisses) {
    this.out = out;
    this.printsMisses = printsMisses;
  }

  long count(String name) {
    return counts.get(Counts.TOTALS, name);
  }

  /** Whether there was no false alarm and no fault, and nine mistakes in ten were caught. */
  boolean meetsGoals() {
    return count(FALSE_ALARMS) + count(FAULTS) == 0 && count(CAUGHT) >= 0.9 * count(FAILING);
  }

  void fault(String text) {
    counts.add(Counts.TOTALS, FAULTS);
    out.println(text);
  }

  /** Compiles these in one run of javac, which finds the checker on the class path. */
  void judge(List<Trial> trials) throws IOException {
    List<Listing> listings = new ArrayList<>();
    trials.forEach(trial -> listings.add(new Listing("Trial" + listings.size(), trial)));
    DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
    List<String> options =
        List.of("-proc:none", "-Xmaxerrs", "1000000", "-cp", System.getProperty("java.class.path"));
    ((JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, messages, options, null, listings))
        .analyze();
    List<Diagnostic<? extends JavaFileObject>> alarms = new ArrayList<>();
    for (var message : messages.getDiagnostics()) {
      if (ALARM.matcher(message.getMessage(Locale.ROOT)).lookingAt()) {
        alarms.add(message);
      } else {
        fault(message.toString());
      }
    }
    for (Listing listing : listings) {
      judge(listing, alarms.stream().filter(alarm -> listing.equals(alarm.getSource())).toList());
    }
  }

  private void judge(Listing listing, List<Diagnostic<? extends JavaFileObject>> alarms) {
    Trial trial = listing.trial();
    Trial.Failure failure = trial.failure();
    boolean mistaken = failure != null && failure.always();
    String whole = trial.mutation() == null ? VALID : SURVIVORS;
    counts.add(Counts.TOTALS, failure == null ? whole : mistaken ? FAILING : ON_VALUES);
    // What comes after a failure never runs, so nothing that is said of it is false.
    long lastSound = listing.failingLine() - (mistaken ? 1 : 0);
    for (var alarm : alarms) {
      if (alarm.getLineNumber() <= lastSound) {
        counts.add(Counts.TOTALS, FALSE_ALARMS);
        print("False alarm", listing, alarm.getLineNumber(), alarm.getMessage(Locale.ROOT));
        break;
      }
    }
    if (!mistaken) {
      return;
    }
    String method = trial.program().steps().get(failure.step()).method();
    counts.add(FAILING, "" + trial.mutation());
    counts.add(Counts.METHODS, method);
    if (alarms.stream().anyMatch(alarm -> alarm.getLineNumber() == listing.failingLine())) {
      counts.add(Counts.TOTALS, CAUGHT);
      counts.add(CAUGHT, "" + trial.mutation());
    } else {
      counts.add(MISSES, method);
      if (printsMisses) {
        print("Miss", listing, listing.failingLine(), failure.message());
      }
    }
  }

  private void print(String what, Listing listing, long line, String message) {
    Trial trial = listing.trial();
    out.printf(
        "// %s in program %s%s: %s%n%s%n",
        what,
        trial.index(),
        trial.mutation() == null ? "" : ", changed by " + trial.mutation(),
        message.replaceAll("\\s+", " "),
        listing.upTo(line));
  }

  void summarize() {
    for (String name :
        List.of(VALID, SURVIVORS, ON_VALUES, FAILING, CAUGHT, FALSE_ALARMS, FAULTS)) {
      out.printf(Locale.ROOT, "%9d  %s%n", count(name), name);
    }
    share("all", count(CAUGHT), count(FAILING));
    counts.section(FAILING).forEach((kind, all) -> share(kind, counts.get(CAUGHT, kind), all));
    // Layers come first in most programs, and so have most of the failures.
    Map<String, Long> methods = counts.section(Counts.METHODS);
    double missed =
        methods.entrySet().stream()
            .mapToDouble(all -> 100.0 * counts.get(MISSES, all.getKey()) / all.getValue())
            .average()
            .orElse(0);
    out.printf(
        Locale.ROOT, "%8.1f%%  caught, if %d methods count alike%n", 100 - missed, methods.size());
    out.println("The methods with most misses:");
    counts.section(MISSES).entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(20)
        .forEach(miss -> out.printf(Locale.ROOT, "%9d  %s%n", miss.getValue(), miss.getKey()));
  }

  private void share(String kind, long caught, long all) {
    out.printf(Locale.ROOT, "%8.1f%%  caught of %d: %s%n", 100.0 * caught / all, all, kind);
  }
}
