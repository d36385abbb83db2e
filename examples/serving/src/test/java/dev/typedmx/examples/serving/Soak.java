package dev.typedmx.examples.serving;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.examples.serving.Traffic.Request;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Starts the server in a JVM of its own, and has clients send it requests of many sizes for a
 * while, one in ten of them bad. The exit status is 1 if an answer is wrong or its memory grows.
 *
 * <p>Eight clients send images of 1,600 sizes and batches of 200 sizes, and a bad request is bad in
 * one of eight ways. The argument is the duration in seconds.
 *
 * <p>It prints the server's memory after each tenth of the time. The exit status is 1 if an answer
 * or a refusal is wrong, an array is left open, or resident memory ends more than 32 MiB above the
 * peak of the first three tenths. The caches take about 1,500 requests to fill, so a run that sends
 * fewer in its first three tenths fails on memory. {@code ServerTest} runs four seconds, and judges
 * the rest.
 */
public final class Soak {
  static final int CLIENTS = 8;

  private static final int ROUNDS = 10;
  // Caches fill in these, so growth is measured from their end.
  private static final int WARMING_ROUNDS = 3;
  private static final long MOST_GROWTH = 32 << 20;
  private static final int MOST_FAULTS_KEPT = 20;

  /**
   * @param memory before any request, and after each round
   */
  record Result(long good, long bad, List<Memory> memory, List<String> faults) {
    /** Of resident memory, in bytes. It means little in a run too short to fill the caches. */
    long growth() {
      return memory.get(ROUNDS).residentBytes()
          - memory.stream()
              .limit(WARMING_ROUNDS + 1)
              .mapToLong(Memory::residentBytes)
              .max()
              .orElseThrow();
    }
  }

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Traffic traffic = new Traffic();
  private final AtomicLong sent = new AtomicLong();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final URI server;

  private Soak(URI server) throws IOException {
    this.server = server;
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 1 || !args[0].matches("[1-9]\\d{0,6}")) {
      System.err.println("The only argument is the duration in seconds, such as 600.");
      System.exit(2);
    }
    Result result = run(Duration.ofSeconds(Long.parseLong(args[0])));
    result.memory().forEach(memory -> System.out.println(memory.json()));
    result.faults().forEach(System.out::println);
    System.out.printf(
        "%s good and %s bad requests, %s faults; resident memory grew by %s MiB, of %s allowed%n",
        result.good(),
        result.bad(),
        result.faults().size(),
        result.growth() >> 20,
        MOST_GROWTH >> 20);
    System.exit(result.faults().isEmpty() && result.growth() <= MOST_GROWTH ? 0 : 1);
  }

  static Result run(Duration duration)
      throws IOException, InterruptedException, ExecutionException {
    Process process = startServer();
    ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
    try {
      String greeting =
          process
              .inputReader(UTF_8)
              .lines()
              .filter(l -> l.contains("http://"))
              .findFirst()
              .orElseThrow();
      return new Soak(URI.create(greeting.substring(greeting.indexOf("http://"))))
          .rounds(threads, duration.dividedBy(ROUNDS));
    } finally {
      threads.shutdownNow();
      process.destroyForcibly().waitFor();
    }
  }

  /** With the heap resident from the start and no optimizing compiler, growth is native. */
  private static Process startServer() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC"));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "--enable-native-access=ALL-UNNAMED"));
    for (String key : List.of("mxnet.library", "mxnet.cache")) {
      command.add("-D" + key + "=" + System.getProperty(key, ""));
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Server.class.getName(), "0"));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  private Result rounds(ExecutorService threads, Duration each)
      throws IOException, InterruptedException, ExecutionException {
    List<Memory> memory = new ArrayList<>(List.of(memory()));
    Random seeds = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      long end = System.nanoTime() + each.toNanos();
      List<Callable<Void>> clients = new ArrayList<>();
      seeds.longs(CLIENTS).forEach(seed -> clients.add(() -> client(new Random(seed), end)));
      for (Future<Void> client : threads.invokeAll(clients)) {
        client.get();
      }
      memory.add(memory());
    }
    checkLiveArrays(memory);
    return new Result(sent.get() - sent.get() / 10, sent.get() / 10, memory, List.copyOf(faults));
  }

  private Void client(Random random, long end) throws IOException, InterruptedException {
    do {
      Request request =
          sent.incrementAndGet() % 10 == 0 ? traffic.bad(random) : traffic.good(random);
      HttpResponse<String> answer =
          send(request.path(), "POST", HttpRequest.BodyPublishers.ofByteArray(request.body()));
      if ((answer.statusCode() != request.status() || !request.isRight().test(answer.body()))
          && faults.size() < MOST_FAULTS_KEPT) {
        faults.add(
            "Wrong answer from %s: %s %.200s"
                .formatted(request.path(), answer.statusCode(), answer.body()));
      }
    } while (System.nanoTime() < end);
    return null;
  }

  private void checkLiveArrays(List<Memory> memory) {
    Memory idle = memory.get(0);
    Memory last = memory.get(ROUNDS);
    if (last.liveBytes() != idle.liveBytes() || last.liveHandles() != idle.liveHandles()) {
      faults.add("Arrays were left open: " + idle + " became " + last);
    }
  }

  private Memory memory() throws IOException, InterruptedException {
    String json = send("/memory", "GET", HttpRequest.BodyPublishers.noBody()).body();
    return new Gson().fromJson(json, Memory.class);
  }

  private HttpResponse<String> send(String path, String method, HttpRequest.BodyPublisher body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(server.resolve(path))
            .timeout(Duration.ofMinutes(1))
            .method(method, body)
            .build();
    return http.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
