package dev.typedmx.api.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.conformance.TypedRoutes;
import dev.typedmx.api.sweep.Outcome.Kind;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JVM that runs {@link Worker} under caps, until a call kills it. */
final class Child implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  // The cap is on processor time, so a busy machine makes no hangs. This factor catches deadlocks.
  private static final int WALL_FACTOR = 15;
  private static final Pattern CRASH = Pattern.compile(".*# +(SIG[A-Z]+) .*");
  private static final Pattern FRAME = Pattern.compile(".*?([CVJjv]  \\[.*)");
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          132, "SIGILL", 134, "SIGABRT", 135, "SIGBUS", 136, "SIGFPE", 137, "SIGKILL", 139,
          "SIGSEGV");

  private final Route route;
  private final Set<String> described = new HashSet<>();
  private final Process process;
  private final Writer input;
  private final Thread reader;
  private final Duration limit;
  // An empty entry is the end of the output.
  private final BlockingQueue<Optional<String>> output = new ArrayBlockingQueue<>(256);

  Child(Route route, Options options) throws IOException, InterruptedException {
    this.route = route;
    limit = options.timeout();
    process = builder(route, options.megabytes()).start();
    input = process.outputWriter(UTF_8);
    reader = new Thread(this::readOutput, "sweep-output");
    reader.setDaemon(true);
    reader.start();
    Outcome start = await(START_LIMIT);
    if (start.isFatal()) {
      close();
      throw new IOException(
          "The child JVM did not start: " + start.signal() + " " + start.detail());
    }
  }

  Outcome run(Trial trial) throws InterruptedException {
    try {
      if (route == Route.TYPED && described.add(trial.op())) {
        input.write(Worker.METHODS + TypedRoutes.of(trial.op()).toText() + "\n");
      }
      input.write(trial.toJson() + "\n");
      input.flush();
    } catch (IOException diedEarlier) {
      // Its output says how.
    }
    return await(limit);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    reader.interrupt();
  }

  private Outcome await(Duration cap) throws InterruptedException {
    long start = System.nanoTime();
    Duration usedBefore = null;
    String method = "";
    String signal = "";
    String words = "";
    while (true) {
      Optional<String> next = output.poll(100, TimeUnit.MILLISECONDS);
      if (next != null && next.isEmpty()) {
        int status = process.waitFor();
        String named = signal.isEmpty() ? SIGNALS.getOrDefault(status, "EXIT " + status) : signal;
        return new Outcome(Kind.DIED, named, method + words);
      }
      String line = next == null ? "" : next.get();
      Matcher crash = CRASH.matcher(line);
      Matcher frame = FRAME.matcher(line);
      if (line.startsWith(Worker.ANSWER)) {
        String[] parts = line.substring(Worker.ANSWER.length()).split("\t", 3);
        return new Outcome(Kind.valueOf(parts[0]), parts[1], parts[2]);
      } else if (line.startsWith(Worker.METHOD)) {
        method = line.substring(Worker.METHOD.length()) + " ";
      } else if (crash.matches()) {
        signal = crash.group(1);
      } else if (frame.matches() && !signal.isEmpty()) {
        // The rest of the JVM's report takes long, and says nothing of use.
        return new Outcome(Kind.DIED, signal, method + shorten(frame.group(1)));
      } else if (!line.isBlank() && !line.matches("#.*|\\s*(\\[bt]|Stack trace|File |at ).*")) {
        words = shorten(line);
      }
      long waited = System.nanoTime() - start;
      // Asking for the processor time costs more than most calls do.
      if (waited > 50_000_000) {
        Duration used = process.info().totalCpuDuration().orElse(Duration.ZERO);
        usedBefore = usedBefore == null ? used : usedBefore;
        if (used.minus(usedBefore).compareTo(cap) > 0 || waited > cap.toNanos() * WALL_FACTOR) {
          return signal.isEmpty()
              ? new Outcome(Kind.HUNG, "TIMEOUT", method)
              : new Outcome(Kind.DIED, signal, method);
        }
      }
    }
  }

  private void readOutput() {
    try {
      try (BufferedReader lines = process.inputReader(UTF_8)) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          output.put(Optional.of(line));
        }
      } catch (IOException killed) {
        // That ends the output too.
      }
      output.put(Optional.empty());
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private static String shorten(String line) {
    return line.substring(0, Math.min(240, line.length())).strip();
  }

  private static ProcessBuilder builder(Route route, int megabytes) {
    List<String> command = new ArrayList<>();
    // Unlike a cap on address space, one on data leaves out what the JVM only reserves.
    command.addAll(
        List.of(
            "sh", "-c", "ulimit -c 0 && ulimit -d " + megabytes * 1024L + " && exec \"$@\"", "sh"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of(
            "--enable-native-access=ALL-UNNAMED",
            "-Xms32m",
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:-CreateCoredumpOnCrash",
            "-XX:+ErrorFileToStdout"));
    for (String key : List.of("mxnet.library", "mxnet.cache")) {
      command.add("-D" + key + "=" + System.getProperty(key, ""));
    }
    command.addAll(
        List.of(
            "-cp", System.getProperty("java.class.path"), Worker.class.getName(), route.name()));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    // An error inside a parallel loop aborts only when the loop has threads, and with tuning off
    // the smallest loop has them.
    environment.put("OMP_NUM_THREADS", "2");
    environment.put("OMP_WAIT_POLICY", "passive");
    environment.put("MXNET_USE_OPERATOR_TUNING", "0");
    environment.put("OPENBLAS_NUM_THREADS", "1");
    environment.put("MXNET_STORAGE_FALLBACK_LOG_VERBOSE", "0");
    // Each array is a block of its own, whose end malloc checks when it is freed.
    environment.put("MXNET_CPU_MEM_POOL_TYPE", "Unpooled");
    // Else one workspace, grown by earlier calls, would hide a write past the end of a later one.
    environment.put("MXNET_CPU_TEMP_COPY", "1024");
    environment.put("MALLOC_CHECK_", "3");
    environment.put("MALLOC_PERTURB_", "165");
    // Since glibc 2.34 that check is in a library of its own.
    for (String folder : List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib")) {
      Path checker = Path.of(folder, "libc_malloc_debug.so.0");
      if (Files.exists(checker)) {
        environment.putIfAbsent("LD_PRELOAD", checker.toString());
      }
    }
    return builder;
  }
}
