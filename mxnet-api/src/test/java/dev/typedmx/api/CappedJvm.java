package dev.typedmx.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A child JVM under caps, which takes lines and answers until it dies. */
public final class CappedJvm implements AutoCloseable {
  // The cap is on processor time, so a busy machine makes no hangs. This factor catches deadlocks.
  private static final int WALL_FACTOR = 15;
  private static final Pattern CRASH = Pattern.compile(".*# +(SIG[A-Z]+) .*");
  private static final Pattern FRAME = Pattern.compile(".*?([CVJjv]  \\[.*)");
  private static final Map<Integer, String> SIGNALS =
      Map.of(
          132, "SIGILL", 134, "SIGABRT", 135, "SIGBUS", 136, "SIGFPE", 137, "SIGKILL", 139,
          "SIGSEGV");

  private final Process process;
  private final Writer input;
  private final Thread reader;
  // An empty entry is the end of the output.
  private final BlockingQueue<Optional<String>> output = new ArrayBlockingQueue<>(256);

  /**
   * How it failed to answer.
   *
   * @param signal the signal, the exit status, or {@code TIMEOUT}
   * @param words the native frame or its last words, where they are known
   */
  public record Ending(boolean hung, String signal, String words) {}

  /** Starts a main class, with so many OpenMP threads, and perhaps with a checking malloc. */
  public CappedJvm(
      Class<?> main, List<String> arguments, int megabytes, int threads, boolean checksHeap)
      throws IOException {
    ProcessBuilder builder = builder(main, arguments, megabytes, threads);
    if (checksHeap) {
      checkHeap(builder.environment());
    }
    process = builder.start();
    input = process.outputWriter(UTF_8);
    reader = new Thread(this::readOutput, "child-output");
    reader.setDaemon(true);
    reader.start();
  }

  /** For the child to call. Else one that hangs would outlive a parent that is stopped. */
  public static void endWithParent() {
    ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
    Thread watcher =
        new Thread(
            () -> {
              parent.onExit().join();
              Runtime.getRuntime().halt(0);
            });
    watcher.setDaemon(true);
    watcher.start();
  }

  public void send(String line) {
    try {
      input.write(line + "\n");
      input.flush();
    } catch (IOException diedEarlier) {
      // Its output says how.
    }
  }

  /**
   * Waits for the answer, and is empty if it came.
   *
   * @param cap the processor time that it may take
   * @param notes the prefixes of lines that may come before it
   * @param answer the prefix of its line
   * @param heard gets the rest of the last line with each prefix
   */
  public Optional<Ending> await(
      Duration cap, List<String> notes, String answer, Map<String, String> heard)
      throws InterruptedException {
    long start = System.nanoTime();
    Duration usedBefore = null;
    String signal = "";
    String words = "";
    while (true) {
      Optional<String> next = output.poll(100, TimeUnit.MILLISECONDS);
      if (next != null && next.isEmpty()) {
        int status = process.waitFor();
        String named = signal.isEmpty() ? SIGNALS.getOrDefault(status, "EXIT " + status) : signal;
        return Optional.of(new Ending(false, named, words));
      }
      String line = next == null ? "" : next.get();
      Optional<String> note = notes.stream().filter(line::startsWith).findAny();
      Matcher crash = CRASH.matcher(line);
      Matcher frame = FRAME.matcher(line);
      if (line.startsWith(answer)) {
        heard.put(answer, line.substring(answer.length()));
        return Optional.empty();
      } else if (note.isPresent()) {
        heard.put(note.get(), line.substring(note.get().length()));
      } else if (crash.matches()) {
        signal = crash.group(1);
      } else if (frame.matches() && !signal.isEmpty()) {
        // The rest of the JVM's report takes long, and says nothing of use.
        return Optional.of(new Ending(false, signal, shorten(frame.group(1))));
      } else if (!line.isBlank() && !line.matches("#.*|\\s*(\\[bt]|Stack trace|File |at ).*")) {
        words = shorten(line);
      }
      long waited = System.nanoTime() - start;
      // Asking for the processor time costs more than most calls do.
      if (waited > 50_000_000) {
        Duration used = processorTime();
        usedBefore = usedBefore == null ? used : usedBefore;
        if (used.minus(usedBefore).compareTo(cap) > 0 || waited > cap.toNanos() * WALL_FACTOR) {
          return Optional.of(
              new Ending(signal.isEmpty(), signal.isEmpty() ? "TIMEOUT" : signal, ""));
        }
      }
    }
  }

  public Duration processorTime() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    reader.interrupt();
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

  private static ProcessBuilder builder(
      Class<?> main, List<String> arguments, int megabytes, int threads) {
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
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    // An error inside a parallel loop aborts only when the loop has threads, and with tuning off
    // the smallest loop has them.
    environment.put("OMP_NUM_THREADS", Integer.toString(threads));
    environment.put("OMP_WAIT_POLICY", "passive");
    environment.put("MXNET_USE_OPERATOR_TUNING", "0");
    environment.put("OPENBLAS_NUM_THREADS", "1");
    environment.put("MXNET_STORAGE_FALLBACK_LOG_VERBOSE", "0");
    // Each array is a block of its own, which starts as garbage and whose end malloc can check.
    environment.put("MXNET_CPU_MEM_POOL_TYPE", "Unpooled");
    environment.put("MALLOC_PERTURB_", "165");
    return builder;
  }

  private static void checkHeap(Map<String, String> environment) {
    // Else one workspace, grown by earlier calls, would hide a write past the end of a later one.
    environment.put("MXNET_CPU_TEMP_COPY", "1024");
    environment.put("MALLOC_CHECK_", "3");

    // Since glibc 2.34 that check is in a library of its own.
    for (String folder : List.of("/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib")) {
      Path checker = Path.of(folder, "libc_malloc_debug.so.0");
      if (Files.exists(checker)) {
        environment.putIfAbsent("LD_PRELOAD", checker.toString());
      }
    }
  }
}
