package dev.typedmx.dumper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;

/** A JVM like this one that exchanges lines with it, and can die without a sound or a file. */
final class ChildJvm implements AutoCloseable {
  // The JVM and the library print too, so replies are marked.
  private static final String MARK = "typedmx-reply ";

  private final Process process;
  private final BlockingQueue<Optional<String>> replies = new LinkedBlockingQueue<>();
  private volatile String lastWords = "it printed nothing";

  ChildJvm(Class<?> main, List<String> arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command(main)).redirectErrorStream(true);
    builder.command().addAll(arguments);
    // Probes provoke many errors, and naming their stack frames would take most of the time.
    builder.environment().put("DMLC_LOG_STACK_TRACE_DEPTH", "0");
    process = builder.start();
    Thread reader = new Thread(this::readReplies, "child JVM reader");
    reader.setDaemon(true);
    reader.start();
  }

  /** Called in the child, sends one line to {@link #receive}. */
  static void reply(String line) {
    System.out.writeBytes(("\n" + MARK + line + "\n").getBytes(UTF_8));
    System.out.flush();
  }

  void send(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** The next reply. Throws {@code EOFException}, with what it last printed, if the child died. */
  String receive(Duration limit) throws EOFException, TimeoutException, InterruptedException {
    Optional<String> reply = replies.poll(limit.toMillis(), MILLISECONDS);
    if (reply == null) {
      throw new TimeoutException("no reply in " + limit.toSeconds() + " seconds");
    }
    return reply.orElseThrow(() -> new EOFException(lastWords));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void readReplies() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        if (line.startsWith(MARK)) {
          replies.add(Optional.of(line.substring(MARK.length())));
        } else if (!line.isBlank() && !line.startsWith("\t")) {
          lastWords = line;
        }
      }
    } catch (IOException e) {
      lastWords = e.toString();
    } finally {
      replies.add(Optional.empty());
    }
  }

  private static List<String> command(Class<?> main) {
    List<String> command = new ArrayList<>();
    // No JVM flag stops the core file that native code's own abort() leaves.
    if (Files.isExecutable(Path.of("/bin/sh"))) {
      Collections.addAll(command, "/bin/sh", "-c", "ulimit -c 0; exec \"$@\"", "sh");
    }
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
        "-XX:-UsePerfData",
        "-XX:TieredStopAtLevel=1");
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.matches("(mxnet|jna)\\..*|java\\.io\\.tmpdir|user\\.home")) {
        command.add("-D" + key + "=" + System.getProperty(key));
      }
    }
    Collections.addAll(command, "--class-path", System.getProperty("java.class.path"));
    Module module = main.getModule();
    if (module.isNamed()) {
      Collections.addAll(command, "--module-path", System.getProperty("jdk.module.path", ""));
      Collections.addAll(command, "--module", module.getName() + "/" + main.getName());
    } else {
      command.add(main.getName());
    }
    return command;
  }
}
