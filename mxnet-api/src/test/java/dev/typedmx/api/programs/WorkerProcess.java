package dev.typedmx.api.programs;

import dev.typedmx.api.CappedJvm;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.route.Counts;
import dev.typedmx.api.programs.route.Fault;
import dev.typedmx.api.programs.route.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends requests to a child JVM, and replaces one that dies or has grown old. */
final class WorkerProcess implements AutoCloseable {
  // oneDNN keeps a kernel for each shape that it has seen.
  // oneDNN keeps the code of every kernel that it has made, which would reach the cap on memory.
  private static final int REQUESTS_PER_CHILD = 600;
  private static final int MEGABYTES = 3000;
  private static final Duration START_LIMIT = Duration.ofSeconds(60);
  private static final Duration LIMIT = Duration.ofSeconds(20);

  private final Options options;
  private final Class<?> worker;
  private final Path folder;
  private @Nullable CappedJvm child;
  private int requests;
  private Duration used = Duration.ZERO;

  WorkerProcess(Options options, Class<?> worker) throws IOException {
    this.options = options;
    this.worker = worker;
    folder = Files.createTempDirectory("programs");
  }

  /** Draws and examines a program. After a death it does so again, to learn the program. */
  Reply run(long index) throws IOException, InterruptedException {
    Reply reply = send(new Request(index, null, options.routes(), options.replay()));
    if (reply.fault() == null || reply.program() != null) {
      return reply;
    }
    Reply again = send(new Request(index, null, options.routes(), true));
    return again.fault() != null
        ? again
        : new Reply(again.program(), reply.fault(), List.of(), again.counts());
  }

  Reply send(Request request) throws IOException, InterruptedException {
    if (requests++ == REQUESTS_PER_CHILD) {
      stop();
    }
    CappedJvm jvm = child != null ? child : start();
    jvm.send(Worker.GSON.toJson(request));
    Map<String, String> heard = new HashMap<>(Map.of(Worker.ROUTE, Route.COPIED.label()));
    Optional<CappedJvm.Ending> ending =
        jvm.await(LIMIT, List.of(Worker.ROUTE, Worker.PROGRAM), Worker.REPLY, heard);
    if (ending.isEmpty()) {
      return Worker.GSON.fromJson(heard.get(Worker.REPLY), Reply.class);
    }
    stop();
    Fault.Kind kind = ending.get().hung() ? Fault.Kind.HANG : Fault.Kind.DEATH;
    return new Reply(
        Worker.GSON.fromJson(heard.get(Worker.PROGRAM), Program.class),
        new Fault(
            Route.of(heard.get(Worker.ROUTE)),
            kind,
            ending.get().signal() + " " + ending.get().words()),
        List.of(),
        new Counts());
  }

  /** The processor time of the children so far, but for those that died. */
  Duration used() {
    return child == null ? used : used.plus(child.processorTime());
  }

  @Override
  public void close() throws IOException {
    stop();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }

  private CappedJvm start() throws IOException, InterruptedException {
    List<String> arguments = new ArrayList<>(List.of(folder.toString()));
    arguments.addAll(options.line());
    child = new CappedJvm(worker, arguments, MEGABYTES, options.threads(), options.checksHeap());
    Optional<CappedJvm.Ending> ending =
        child.await(START_LIMIT, List.of(), Worker.REPLY, new HashMap<>());
    if (ending.isPresent()) {
      throw new IOException("The child JVM did not start: " + ending.get());
    }
    return child;
  }

  private void stop() {
    used = used();
    if (child != null) {
      child.close();
    }
    child = null;
    requests = 0;
  }
}
