package dev.typedmx.api.numpy;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.numpy.RecordedCall.Outcome;
import dev.typedmx.api.numpy.SuiteCall.Written;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What became of a call from NumPy's own tests. {@link SuiteReplay} states the rules. */
record SuiteVerdict(SuiteCall call, Kind kind, String reason) {
  enum Kind {
    RIGHT,
    RIGHT_IN_ANOTHER_DTYPE,
    UNDETERMINED,
    WRONG,
    THROWS,
    CANNOT_BE_WRITTEN
  }

  private static final Set<String> OF_ANY_SIGN =
      Set.of("linalg.eig", "linalg.eigh", "linalg.qr", "linalg.svd");

  static SuiteVerdict of(SuiteCall call) {
    Written written = call.written().orElse(null);
    if (written == null) {
      return new SuiteVerdict(call, Kind.CANNOT_BE_WRITTEN, "");
    }
    try (MX mx = MX.open()) {
      Object actual = written.method().call(mx, written.call());
      Results.await(actual);
      return new SuiteVerdict(call, compare(mx, call, written.call(), actual), "");
    } catch (AssertionError e) {
      return new SuiteVerdict(call, Kind.WRONG, String.valueOf(e.getMessage()));
    } catch (RuntimeException | ReflectiveOperationException e) {
      return new SuiteVerdict(call, Kind.THROWS, e.toString());
    }
  }

  private static Kind compare(MX mx, SuiteCall call, RecordedCall written, Object actual)
      throws ReflectiveOperationException {
    Outcome outcome = call.isElementwise() ? Outcome.RELATIVE : Outcome.CLOSE;
    List<NDArray> arrays = call.partsOf(Results.arrays(actual));
    List<JsonElement> parts =
        call.result().isJsonArray()
            ? call.result().getAsJsonArray().asList()
            : List.of(call.result());
    if (actual instanceof Boolean || parts.size() != arrays.size()) {
      Results.assertMatches(call.result(), actual, outcome);
      return Kind.RIGHT;
    }
    if (call.name().equals("linalg.lstsq") && dividesByNoise(parts)) {
      Results.assertMatches(parts.get(3), arrays.get(3), outcome);
      return Kind.UNDETERMINED;
    }
    Kind kind = Kind.RIGHT;
    for (int i = 0; i < parts.size(); i++) {
      ArrayText expected = ArrayText.parse(parts.get(i).getAsString());
      NDArray array = arrays.get(i);
      if (array.dtype() != expected.dtype() && isListed(written, expected.dtype(), array.dtype())) {
        kind = Kind.RIGHT_IN_ANOTHER_DTYPE;
        DType coarser = coarser(expected.dtype(), array.dtype());
        expected = expected.as(coarser);
        array = mx.np().cast(array, coarser);
      }
      if (call.name().equals("linalg.svd") && i != 1 && array.shape().equals(expected.shape())) {
        array = withBasisOf(mx, expected.toArray(mx), array, arrays.get(1).shape().get(-1), i == 0);
      }
      // Of a decomposition, only the vectors are free to differ.
      boolean anySign = OF_ANY_SIGN.contains(call.name()) && array.shape().ndim() > 1;
      Results.assertArray(expected, array, anySign ? Outcome.MAGNITUDE : outcome);
    }
    return kind;
  }

  /**
   * Whether NumPy's own fit has kept a singular value that is below the greatest one's rounding.
   */
  private static boolean dividesByNoise(List<JsonElement> fit) {
    int rank = (int) ArrayText.parse(fit.get(2).getAsString()).integers()[0];
    double[] values = ArrayText.parse(fit.get(3).getAsString()).reals();
    return rank > 0 && values[rank - 1] < values[0] * 1e-15;
  }

  /** Puts NumPy's vectors in the place of those that go with no singular value. */
  private static NDArray withBasisOf(
      MX mx, NDArray numpys, NDArray ours, long rank, boolean columns) {
    NDArray kept = mx.np().less(mx.np().arange(ours.shape().get(columns ? -1 : -2)), rank);
    return mx.np().where(columns ? kept : mx.np().expandDims(kept, 1), ours, numpys);
  }

  /** Whether docs/numpy.md lists this difference of dtypes. */
  private static boolean isListed(RecordedCall call, DType numpys, DType ours) {
    if (call.options().containsKey("dtype") || call.name().startsWith("linalg.")) {
      return call.name().equals("linalg.lstsq") && numpys == DType.INT32 && ours == DType.INT64;
    }
    List<ArrayText> inputs =
        Stream.concat(call.arguments().stream(), call.options().values().stream())
            .flatMap(SuiteVerdict::arraysIn)
            .toList();
    if (Set.of("percentile", "quantile").contains(call.name())
        && !inputs.get(0).dtype().isFloatingPoint()) {
      return ours == DType.FLOAT32;
    }
    if (inputs.size() > 1 && inputs.stream().anyMatch(input -> input.shape().ndim() == 0)) {
      return ours.byteSize() >= numpys.byteSize() || ours.isFloatingPoint();
    }
    if (!numpys.isFloatingPoint()) {
      return numpys == DType.UINT64 && ours == DType.INT64;
    }
    return ours
        == inputs.stream()
            .map(ArrayText::dtype)
            .filter(DType::isFloatingPoint)
            .max(Comparator.comparingInt(DType::byteSize))
            .orElse(DType.FLOAT32);
  }

  private static DType coarser(DType numpys, DType ours) {
    boolean reals = numpys.isFloatingPoint() && ours.isFloatingPoint();
    return reals && numpys.byteSize() < ours.byteSize() ? numpys : ours;
  }

  private static Stream<ArrayText> arraysIn(JsonElement value) {
    if (value.isJsonArray()) {
      return value.getAsJsonArray().asList().stream().flatMap(SuiteVerdict::arraysIn);
    }
    return value instanceof JsonPrimitive text && ArrayText.describesArray(text.getAsString())
        ? Stream.of(ArrayText.parse(text.getAsString()))
        : Stream.empty();
  }

  @Override
  public String toString() {
    String why = reason.replace('\n', ' ');
    return kind
        + " "
        + call
        + (why.isEmpty() ? "" : ": " + why.substring(0, Math.min(400, why.length())));
  }
}
