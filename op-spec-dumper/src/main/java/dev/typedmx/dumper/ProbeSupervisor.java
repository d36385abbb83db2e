package dev.typedmx.dumper;

import com.google.gson.Gson;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Has operators probed in a child JVM, and replaces the child when one kills or hangs it. */
final class ProbeSupervisor implements AutoCloseable {
  // A probe takes milliseconds. The margin keeps a busy machine from changing the spec.
  private static final Duration PROBE_LIMIT = Duration.ofSeconds(20);
  private static final Duration START_LIMIT = Duration.ofMinutes(2);

  private final Gson gson = new Gson();
  private final Class<?> worker;
  private final List<String> arguments;
  private final Duration limit;
  private @Nullable ChildJvm child;

  ProbeSupervisor(List<Path> plugins) {
    this(ProbeWorker.class, plugins.stream().map(Path::toString).toList(), PROBE_LIMIT);
  }

  ProbeSupervisor(Class<?> worker, List<String> arguments, Duration limit) {
    this.worker = worker;
    this.arguments = arguments;
    this.limit = limit;
  }

  Findings probe(String operator) throws IOException, InterruptedException {
    ChildJvm jvm = running();
    Findings findings = Findings.NONE;
    try {
      jvm.send(operator);
      while (!findings.isFinal()) {
        findings = gson.fromJson(jvm.receive(limit), Findings.class);
      }
      return findings;
    } catch (EOFException e) {
      close();
      return findings.failed("crashed");
    } catch (TimeoutException e) {
      close();
      return findings.failed("timed out");
    }
  }

  private ChildJvm running() throws IOException, InterruptedException {
    if (child == null) {
      child = new ChildJvm(worker, arguments);
      try {
        child.receive(START_LIMIT);
      } catch (EOFException | TimeoutException e) {
        close();
        throw new IOException("the JVM that probes operators did not start: " + e.getMessage(), e);
      }
    }
    return child;
  }

  @Override
  public void close() {
    if (child != null) {
      child.close();
      child = null;
    }
  }
}
