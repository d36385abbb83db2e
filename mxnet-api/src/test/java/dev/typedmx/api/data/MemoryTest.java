package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.MX;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Measures in a JVM of its own with a fixed heap, so that only native memory can grow. */
final class MemoryTest {
  // An epoch moves 5 MiB, and the large file has 37 MiB, so any leak of data is far above this.
  private static final long SLACK_KIB = 16 << 10;
  private static final Properties MEASURED = new Properties();

  @BeforeAll
  static void measure(@TempDir Path folder) throws Exception {
    probe(folder, "datasets", Map.of());
    // The library's iterator reads on new threads, and glibc keeps their freed buffers in each of
    // its arenas. That levels off, but at a height which would hide a leak.
    probe(folder, "iterator", Map.of("MALLOC_MMAP_THRESHOLD_", "131072"));
  }

  private static void probe(Path folder, String workload, Map<String, String> environment)
      throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xms32m", "-Xmx32m", "-XX:+AlwaysPreTouch", "-XX:+UseSerialGC"));
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    for (String key : System.getProperties().stringPropertyNames()) {
      if (key.startsWith("mxnet.")) {
        command.add("-D" + key + "=" + System.getProperty(key));
      }
    }
    command.addAll(List.of(Probe.class.getName(), folder.toString(), workload));
    Path errors = folder.resolve("errors");
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(errors.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    MEASURED.load(process.getInputStream());
    int status = process.waitFor();
    assertWithMessage(Files.readString(errors)).that(status).isEqualTo(0);
  }

  @Test
  void aLoaderIsFlatOverAHundredEpochs() {
    assertFlat("loader");
  }

  @Test
  void theImageIteratorIsFlatOverAHundredEpochs() {
    assertFlat("iterator");
  }

  @Test
  void tracingAgainAndAgainIsFlat() {
    assertFlat("tracing");
  }

  @Test
  void aRecordFileTenTimesTheSizeTakesNoMoreMemory() {
    assertFlat("file");
  }

  private static void assertFlat(String name) {
    assertThat(MEASURED.getProperty(name + ".handles")).isEqualTo("0");
    assertThat(MEASURED.getProperty(name + ".descriptors")).isEqualTo("0");
    assertThat(Long.parseLong(MEASURED.getProperty(name + ".kib"))).isLessThan(SLACK_KIB);
  }

  /** Prints what each workload adds to a warm process. */
  static final class Probe {
    private Probe() {}

    private interface Work {
      void run() throws IOException;
    }

    public static void main(String[] args) throws IOException {
      byte[] image = Pictures.encode(Pictures.ramp(128, 128, 1), "bmp");
      Path few = Pictures.pack(Path.of(args[0], "few.rec"), Collections.nCopies(20, image));
      try (MX mx = MX.open()) {
        if (args[1].equals("iterator")) {
          DataLoader<Pair> batches =
              mx.iterators()
                  .imageRecord(few, Shape.of(3, 128, 128), 20)
                  .preprocessThreads(0)
                  .build();
          growth("iterator", times(5, () -> drain(batches)), times(100, () -> drain(batches)));
          return;
        }
        try (DataLoader<Pair> loader = loader(mx, few)) {
          growth("loader", times(20, () -> drain(loader)), times(100, () -> drain(loader)));
        }
        growth("tracing", times(10, () -> trace(mx)), times(50, () -> trace(mx)));
        Path small = Pictures.pack(Path.of(args[0], "small.rec"), Collections.nCopies(80, image));
        Path large = Pictures.pack(Path.of(args[0], "large.rec"), Collections.nCopies(800, image));
        growth("file", times(3, () -> readOnce(mx, small)), () -> readOnce(mx, large));
      }
    }

    private static DataLoader<Pair> loader(MX mx, Path rec) throws IOException {
      Dataset<Pair> images =
          LineData.images(mx, rec, Pictures.idx(rec))
              .mapFirst((m, x) -> m.npx().image().toTensor(x));
      Batchify<NDArray> stack = LineData.stack(mx);
      return mx.loader(images, Batchify.group(stack, stack))
          .batchSize(4)
          .shuffle(1)
          .workers(2)
          .build();
    }

    private static void readOnce(MX mx, Path rec) throws IOException {
      try (MX scope = mx.child()) {
        drain(loader(scope, rec));
      }
    }

    private static void trace(MX mx) {
      try (MX scope = mx.child()) {
        NDArray data = scope.nd().full(Shape.of(2, 1 << 18), 1);
        NDArray row = scope.nd().full(Shape.of(1 << 18), 1);
        Dataset<NDArray> rows = LineData.rows(scope, data);
        rows.map((m, x) -> m.nd().square(m.nd().elemwiseAdd(x, row))).get(scope, 1);
      }
    }

    private static void drain(DataLoader<Pair> batches) {
      batches.forEach(batch -> batch.second().toFloatArray());
    }

    private static Work times(int count, Work work) {
      return () -> {
        for (int i = 0; i < count; i++) {
          work.run();
        }
      };
    }

    private static void growth(String name, Work warmUp, Work work) throws IOException {
      warmUp.run();
      long handles = MX.liveHandles();
      long descriptors = descriptors();
      long kib = residentKib();
      work.run();
      System.out.println(name + ".handles=" + (MX.liveHandles() - handles));
      System.out.println(name + ".descriptors=" + (descriptors() - descriptors));
      System.out.println(name + ".kib=" + (residentKib() - kib));
    }

    private static long descriptors() throws IOException {
      try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
        // The JVM opens files of the system for a moment, at times of its own choosing.
        return open.filter(Probe::isRecordFile).count();
      }
    }

    private static boolean isRecordFile(Path descriptor) {
      try {
        return Files.readSymbolicLink(descriptor).toString().matches(".*\\.(rec|idx).*");
      } catch (IOException closedMeanwhile) {
        return false;
      }
    }

    private static long residentKib() throws IOException {
      return Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith("RssAnon"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    }
  }
}
