package dev.typedmx.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The one input of a request to a model. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Request(float[] values, long... shape) {
  private static final int VARIED = 32;

  /** What one round asks of a model: one request, or for "varied" one of each of many lengths. */
  public static List<Request> of(String work) {
    return switch (work) {
      case "encoder" -> List.of(tokens(128));
      case "varied" -> IntStream.range(0, VARIED).mapToObj(i -> tokens(8 + i * 47 % 121)).toList();
      default -> List.of(new Request(Inputs.values(3 * 224 * 224), 1, 3, 224, 224));
    };
  }

  /** The name of the files of that model. */
  public static String model(String work) {
    return work.equals("varied") ? "encoder" : work;
  }

  /** Prints a first answer, with the most memory that this process has had. */
  public static void showFirst(float[] answer) throws IOException {
    String peak =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(line -> line.startsWith("VmHWM"))
            .findFirst()
            .orElseThrow();
    long bytes = 1024 * Long.parseLong(peak.replaceAll("\\D", ""));
    System.out.printf("{\"result\": %s, \"bytes\": %s}%n", Arrays.toString(answer), bytes);
  }

  private static Request tokens(int length) {
    float[] ids = new float[length];
    for (int i = 0; i < length; i++) {
      ids[i] = (float) ((i * 7919 + length) % 30_000);
    }
    return new Request(ids, 1, length);
  }
}
