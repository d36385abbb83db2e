package dev.typedmx.api.programs;

import dev.typedmx.api.programs.route.Counts;
import dev.typedmx.api.programs.route.JavaText;
import dev.typedmx.api.programs.route.Route;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/** The tester of whole programs. Its exit status is 1 if it has findings. */
public final class Programs {
  private final Options options;
  private final Class<?> worker;
  private final PrintStream out;
  private final Report report;
  private final AtomicLong next;

  private Programs(Options options, Class<?> worker, PrintStream out) {
    this.options = options;
    this.worker = worker;
    this.out = out;
    report = new Report(out);
    next = new AtomicLong(options.from());
  }

  public static void main(String[] args) throws InterruptedException, ExecutionException {
    Options options;
    try {
      options = Options.parse(args);
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + "\n" + Options.USAGE);
      System.exit(2);
      return;
    }
    System.exit(run(options, Worker.class, System.out).isClean() ? 0 : 1);
  }

  /** Runs the programs in child JVMs with a main class. */
  static Report run(Options options, Class<?> worker, PrintStream out)
      throws InterruptedException, ExecutionException {
    Programs programs = new Programs(options, worker, out);
    ExecutorService threads = Executors.newFixedThreadPool(options.workers());
    try {
      Callable<Duration> work = programs::work;
      for (Future<Duration> used :
          threads.invokeAll(Collections.nCopies(options.workers(), work))) {
        programs
            .report
            .counts()
            .add(Counts.TOTALS, "seconds of processor time in children", used.get().toSeconds());
      }
    } finally {
      threads.shutdownNow();
    }
    programs.report.summarize(options.refusals());
    return programs.report;
  }

  private Duration work() throws IOException, InterruptedException {
    try (WorkerProcess process = new WorkerProcess(options, worker)) {
      long end = options.from() + options.count();
      for (long index = next.getAndIncrement(); index < end; index = next.getAndIncrement()) {
        Reply reply = process.run(index);
        reply.counts().add(Counts.TOTALS, "programs");
        report.count(reply.counts());
        if (reply.fault() != null && reply.program() == null) {
          throw new IOException("Program " + index + " was never drawn: " + reply.fault().detail());
        } else if (options.replay()) {
          out.println(
              JavaText.of(
                  reply.program(), reply.fault() == null ? Route.EAGER : reply.fault().route()));
        }
        if (reply.fault() != null) {
          file(process, new Finding(index, reply.program(), reply.fault(), true));
        }
      }
      return process.used();
    }
  }

  private void file(WorkerProcess process, Finding finding)
      throws IOException, InterruptedException {
    if (report.fileUnderKnown(finding, false)) {
      return;
    } else if (report.findings().size() >= options.shrunk()) {
      report.fileUnshrunk(finding);
      return;
    }
    Shrinker shrinker = new Shrinker(process, finding);
    Finding shorter = shrinker.shortened();
    if (!report.fileUnderKnown(shorter, true)) {
      report.print(shorter.repeats() ? shrinker.simplified() : shorter);
    }
  }
}
