package dev.typedmx.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Holds each JMH iteration back until a line arrives, and prints its figures as JSON. */
public final class Turns implements InternalProfiler {
  /** Takes JMH's own arguments. The driver starts a JVM for each benchmark, so JMH forks none. */
  public static void main(String[] args) throws RunnerException, CommandLineOptionException {
    // The other sides are alive too, though they wait while this one runs.
    System.setProperty("jmh.ignoreLock", "true");
    new Runner(
            new OptionsBuilder()
                .parent(new CommandLineOptions(args))
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(Integer.MAX_VALUE)
                .timeUnit(TimeUnit.SECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .addProfiler(Turns.class)
                .addProfiler(GCProfiler.class)
                .build())
        .run();
  }

  /** Prints what this side computes, for the driver to compare with the others. */
  public static void show(float... result) {
    System.out.println("{\"result\": " + Arrays.toString(result) + "}");
  }

  @Override
  public String getDescription() {
    return "Takes turns with other processes";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    try {
      if (System.in.read() < 0) {
        Runtime.getRuntime().halt(0);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public List<Result<?>> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult results) {
    if (results.getRawPrimaryResults().isEmpty()) {
      return List.of(); // The benchmark has thrown, which JMH goes on to report.
    }
    Result<?> time = results.getPrimaryResult();
    Result<?> bytes = results.getSecondaryResults().get("gc.alloc.rate.norm");
    List<Double> latencies = new ArrayList<>();
    if (benchmark.getMode() == Mode.SampleTime) {
      time.getStatistics()
          .getRawData()
          .forEachRemaining(
              e -> latencies.addAll(Collections.nCopies(e.getValue().intValue(), e.getKey())));
    }
    System.out.printf(
        "{\"seconds\": %s, \"bytes\": %s, \"latencies\": %s}%n",
        time.getScore() / benchmark.getThreads(), bytes == null ? 0 : bytes.getScore(), latencies);
    return List.of();
  }
}
