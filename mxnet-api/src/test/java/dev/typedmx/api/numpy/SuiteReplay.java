package dev.typedmx.api.numpy;

import dev.typedmx.DType;
import dev.typedmx.api.numpy.SuiteVerdict.Kind;
import dev.typedmx.internal.api.ApiLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Replays the calls that NumPy's own tests make, through the typed methods. Run it in {@code
 * mxnet-api}, with a file for the calls and then perhaps names of methods. If there is no such
 * file, {@code record_suite.py} writes it, in the Python that {@code -Dtypedmx.python} names.
 *
 * <p>A call counts if a test makes it directly, to a function that {@code np()} or its {@code
 * linalg()} has, and NumPy answers without deprecating it. Its arguments and results must be plain
 * arrays or Python values, in dtypes that the line has, of at most 4,096 elements. Equal calls
 * count once, and a test gives at most 50 for one function. {@code shares_memory} is left out,
 * since its subject is views. The command prints how many calls each limit left out.
 *
 * <p>It is written as {@code translation.py} restates it, for the overload that is closest to its
 * values. Options are found by their names. Those that cannot change a result are dropped: {@code
 * subok}, {@code copy}, {@code overwrite_input} and a {@code casting} that only forbids. With any
 * other that Java lacks, it cannot be written.
 *
 * <p>It is right if shape, dtype and values agree: integers exactly, and reals within 1e-11, 1e-5
 * or 4e-3 for 64, 32 and 16 bits. That is relative to each element for a ufunc, and otherwise also
 * to a tenth of the largest, or of 1. The vectors of a decomposition may differ in sign, and those
 * that only complete a basis are not compared. Results whose dtype differs as docs/numpy.md says
 * are compared in the coarser one, and counted apart. So is a least-squares fit that divides by a
 * singular value which is only rounding error.
 */
public final class SuiteReplay {
  private static final String LEFT_OUT = "{\"leftOut\"";

  private SuiteReplay() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path file = Path.of(arguments[0]);
    if (!Files.exists(file)) {
      record(file, List.of());
    }
    List<SuiteVerdict> verdicts = replay(file, List.of(arguments).subList(1, arguments.length));
    verdicts.stream()
        .filter(v -> v.kind().compareTo(Kind.UNDETERMINED) >= 0)
        .forEach(System.out::println);
    try (Stream<String> lines = Files.lines(file)) {
      lines.filter(line -> line.startsWith(LEFT_OUT)).forEach(System.out::println);
    }
    printCounts(verdicts);
    System.exit(verdicts.stream().anyMatch(verdict -> verdict.kind() == Kind.WRONG) ? 1 : 0);
  }

  static void printCounts(List<SuiteVerdict> verdicts) {
    System.out.println(verdicts.size() + " calls");
    for (Kind kind : Kind.values()) {
      long count = verdicts.stream().filter(verdict -> verdict.kind() == kind).count();
      String words = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
      System.out.printf(
          Locale.ROOT, "%6d %5.1f%% %s%n", count, 100.0 * count / verdicts.size(), words);
    }
  }

  /** Records some of NumPy's tests, or with none named, all that bear on arrays. */
  static void record(Path file, List<String> tests) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("typedmx.python", "python3"));
    command.add("src/test/numpy/record_suite.py");
    command.add(file.toString());
    command.add(String.join(",", TypedMethod.BY_NAME.keySet()));
    command.addAll(tests);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    List<String> output = process.inputReader().lines().toList();
    if (process.waitFor() != 0) {
      Files.deleteIfExists(file);
      throw new IOException("NumPy's tests did not run:\n" + String.join("\n", output));
    }
  }

  /** Replays the calls of some methods, or with none named, of all. */
  static List<SuiteVerdict> replay(Path file, List<String> methods) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
      return lines
          .filter(line -> !line.startsWith(LEFT_OUT))
          .filter(SuiteReplay::hasTheLinesDtypes)
          .map(SuiteCall::parse)
          .filter(call -> TypedMethod.BY_NAME.containsKey(call.name()))
          .filter(call -> methods.isEmpty() || methods.contains(call.name()))
          .map(SuiteVerdict::of)
          .toList();
    }
  }

  private static boolean hasTheLinesDtypes(String line) {
    return Stream.of(DType.values())
        .noneMatch(dtype -> !ApiLine.LINE.has(dtype) && line.contains('"' + dtype.numpyName()));
  }
}
