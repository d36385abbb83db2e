package dev.typedmx.api.programs.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.typedmx.DType;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.Tensor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A Python process that answers single calls with NumPy. It runs in mxnet-api's folder. */
public final class NumpyOracle {
  private static final Gson GSON = new Gson();
  // Both sides compute in float64, but the library keeps some parameters as floats.
  private static final double NEAR = 2e-6;

  private final Writer requests;
  private final BufferedReader answers;
  private final Set<String> names;

  /** An array on its way: float64 or int64 values, little-endian, in base 64. */
  private record Packed(String dtype, List<Integer> shape, String data) {}

  private record Request(Step step, Map<String, Packed> arrays) {}

  /** With no results, NumPy has no meaning for the call. */
  private record Answer(List<Packed> results) {}

  /** Starts the process, which ends with this one. */
  public NumpyOracle(String python) throws IOException {
    Process process =
        new ProcessBuilder(python, "-B", "src/test/numpy/programs/serve.py")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    requests = process.outputWriter(UTF_8);
    answers = process.inputReader(UTF_8);
    names = Set.of(GSON.fromJson(answer(), String[].class));
  }

  /** Compares the reference's results with NumPy's for the same operands, if it has the call. */
  public Optional<Verdict> judge(Step step, Expectation expectation) throws IOException {
    if (!names.contains(step.name())) {
      return Optional.empty();
    }
    Map<String, Packed> arrays = new HashMap<>();
    double operandScale = 0;
    for (int id : step.operands()) {
      arrays.put(Program.name(id), pack(expectation.value(id)));
      operandScale = Math.max(operandScale, expectation.value(id).largest());
    }
    requests.write(GSON.toJson(new Request(step.widened(), arrays)) + "\n");
    requests.flush();
    List<Packed> results = GSON.fromJson(answer(), Answer.class).results();
    if (results.isEmpty()) {
      return Optional.empty();
    }
    for (int id : step.kept()) {
      Tensor expected =
          unpack(results.get(step.results().indexOf(id)), step, expectation.value(id));
      boolean rounds = Rounding.of(step) == Rounding.ROUNDS;
      double floor = NEAR * (expected.typical() + 0.1 * Math.min(operandScale, 1e4));
      Verdict verdict =
          Verdict.of(
              id,
              expected,
              expectation.value(id),
              i -> NEAR * Math.abs(expected.reals()[i]) + (rounds ? floor : 0));
      if (verdict.kind() == Verdict.Kind.WRONG) {
        return Optional.of(
            rounds && expectation.unstable().contains(id)
                ? Verdict.moot("rounding can change it altogether")
                : verdict);
      }
    }
    return Optional.of(Verdict.AGREES);
  }

  private String answer() throws IOException {
    String line = answers.readLine();
    if (line == null) {
      throw new IOException("Python has ended");
    }
    return line;
  }

  private static Packed pack(Tensor tensor) {
    ByteBuffer bytes = ByteBuffer.allocate(8 * tensor.size()).order(ByteOrder.LITTLE_ENDIAN);
    if (tensor.isReal()) {
      bytes.asDoubleBuffer().put(tensor.reals());
    } else {
      bytes.asLongBuffer().put(tensor.wholes());
    }
    return new Packed(
        tensor.dtype().numpyName(),
        IntStream.of(tensor.shape()).boxed().toList(),
        Base64.getEncoder().encodeToString(bytes.array()));
  }

  private static Tensor unpack(Packed packed, Step step, Tensor actual) {
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(packed.data())).order(ByteOrder.LITTLE_ENDIAN);
    // A classic reduction of all the axes may leave one.
    boolean leavesOne =
        packed.shape().isEmpty()
            && !step.method().matches("(np|mx)\\..*")
            && Arrays.equals(actual.shape(), new int[] {1});
    int[] shape =
        leavesOne ? actual.shape() : packed.shape().stream().mapToInt(Integer::intValue).toArray();
    if (packed.dtype().startsWith("float")) {
      double[] reals = new double[Tensor.sizeOf(shape)];
      bytes.asDoubleBuffer().get(reals);
      return Tensor.of(shape, reals);
    }
    long[] wholes = new long[Tensor.sizeOf(shape)];
    bytes.asLongBuffer().get(wholes);
    return Tensor.of(DType.INT64, shape, wholes);
  }
}
