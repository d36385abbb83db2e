package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.management.ThreadMXBean;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What guards refuse and let pass. The calls that would kill this JVM are in the sweep's tests. */
class GuardsTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @Test
  void aNodeNeedsACallOnlyIfARuleOnValuesCanApply() {
    assertThat(Operators.named("softmax").needsCall(Map.of(), 1)).isFalse();
    assertThat(Operators.named("softmax").needsCall(Map.of("use_length", "True"), 2)).isTrue();
    assertThat(Operators.named("_div_scalar").needsCall(Map.of("scalar", "8"), 1)).isFalse();
    assertThat(Operators.named("_div_scalar").needsCall(Map.of("scalar", "-1"), 1)).isTrue();
    assertThat(Operators.named("Convolution").needsCall(Map.of("kernel", "(3,3)"), 2)).isFalse();
  }

  @Test
  void aRefusalNamesTheOperatorTheRuleAndTheArguments() {
    NDArray data = mx.np().ones(Shape.of(3, 2));
    NDArray lengths = mx.array(new float[] {1, 4});

    assertThat(refusal(() -> mx.nd().sequenceLast(data, o -> o.sequenceLength(lengths))))
        .isEqualTo(
            "SequenceLast needs 1 <= sequence_length.values <= data.shape[axis], but"
                + " sequence_length holds 1 to 4, data is float32 (3, 2) and axis is 0");
  }

  @Test
  void anAliasHasTheRulesOfItsOperator() {
    List<NDArray> inputs = List.of(ints(6), ints(0));

    for (String name : List.of("elemwise_div", "_div", "_Div")) {
      assertThat(refusal(() -> mx.invoke(name, inputs, Map.of()))).contains("no zero in");
    }
  }

  @Test
  void parametersAreReadInEverySpelling() {
    Operator convolution = Operators.named("_npx_convolution");

    for (String zero :
        List.of("0", "-0", "+0", " 0 ", "00", "0L", "0.0", "0e5", "[0]", "(1, 0,)")) {
      assertThat(refusal(() -> convolution.checkParameters(Map.of("stride", zero))))
          .startsWith("Convolution needs 0 < stride");
    }
    for (String fine : List.of("1", "(1,2)", "[1]", "( 2L , 3L )", "(1,)", "()", "[]", "None")) {
      convolution.checkParameters(Map.of("stride", fine, "__layout__", "NCHW"));
    }
    for (String bad : List.of("nan", "NaN", "inf", "-Infinity", "x")) {
      Operator gamma = Operators.named("_random_gamma");
      assertThat(refusal(() -> gamma.checkParameters(Map.of("alpha", bad)))).contains(bad);
    }
  }

  @Test
  void anAbsentParameterHasItsDefault() {
    Map<String, String> bilinear = Map.of("scale", "2", "sample_type", "bilinear");

    assertThat(refusal(() -> Operators.named("UpSampling").checkParameters(bilinear)))
        .contains("num_filter is 0");
  }

  @Test
  void aGraphMayHoldWhatCannotBeCalled() {
    Operators.named("_foreach").checkParameters(Map.of());

    assertThat(refusal(() -> mx.invoke("_foreach", List.of(), Map.of()))).contains("graph");
    assertThat(refusal(() -> mx.invoke("_backward_relu", List.of(), Map.of())))
        .contains("autograd");
  }

  @Test
  void whatTypedMethodsRepairIsRefusedByName() {
    NDArray one = mx.array(new float[] {1});
    Map<String, String> many = Map.of("num_weights", "61");

    assertThat(refusal(() -> mx.invoke("multi_sgd_update", Collections.nCopies(122, one), many)))
        .contains("num_weights is 61");
    assertThat(refusal(() -> mx.invoke("softmax", List.of(one), Map.of("use_length", "None"))))
        .contains("use_length is None");
  }

  @Test
  void theLeastIntegerIsRefusedOnlyWhereItMeetsMinusOne() {
    NDArray column = mx.array(new int[] {Integer.MIN_VALUE, 6}, Shape.of(2, 1));
    NDArray row = mx.array(new int[] {2, -1}, Shape.of(1, 2));

    assertThat(mx.nd().elemwiseDiv(ints(Integer.MIN_VALUE, 6), ints(2, -1)).toIntArray())
        .isEqualTo(new int[] {Integer.MIN_VALUE / 2, -6});
    assertThat(refusal(() -> mx.nd().broadcastDiv(column, row))).contains("by -1");
  }

  @Test
  void aSliceOfA0dArrayIsRefused() {
    NDArray scalar = mx.np().ones(Shape.of());

    assertThat(refusal(() -> mx.nd().sliceLike(scalar, scalar))).contains("data.ndim > 0");
  }

  @Test
  void aSparseDivisorsUnstoredZerosCount() {
    NDArray dense = mx.array(new int[] {1, 0}, Shape.of(1, 2));
    NDArray sparse = mx.nd().castStorage(dense, StorageType.CSR);

    assertThat(refusal(() -> mx.nd().elemwiseDiv(dense, sparse))).contains("no zero in");
  }

  @Test
  void reshapeKeepsTheSizeWhateverItsCodes() {
    NDArray a = mx.np().ones(Shape.of(2, 3, 4));
    Map<String, Shape> valid =
        Map.of(
            "(0,-1)", Shape.of(2, 12),
            "(-3,-2)", Shape.of(6, 4),
            "(-4,1,-1,-2)", Shape.of(1, 2, 3, 4));

    valid.forEach((codes, shape) -> assertThat(reshape(a, codes).shape()).isEqualTo(shape));
    for (String codes : List.of("(5,5)", "(2,2)", "(-1,5)", "(0,0,0,0)", "(-4,0,-1,-2)", "(-5,)")) {
      assertThat(refusal(() -> reshape(a, codes))).startsWith("Reshape needs");
    }
  }

  @Test
  void trustingSkipsTheRulesOnValuesAndNoOthers() {
    NDArray data = mx.np().ones(Shape.of(2, 2));
    // The kernel cuts it to 0, so this is refused without being dangerous.
    NDArray labels = mx.array(new float[] {-0.5f, 1});
    MX trusting = mx.trusting().child();

    assertThat(refusal(() -> mx.nd().softmaxCrossEntropy(data, labels))).contains("-0.5 to 1");
    assertThat(trusting.nd().softmaxCrossEntropy(data, labels).item())
        .isWithin(1e-6)
        .of(Math.log(4));
    assertThat(refusal(() -> trusting.nd().stack(List.of(data, labels)))).contains("shape");
  }

  @Test
  void valuesAreCheckedWhileRecordingAndLeaveTheGradientAlone() {
    NDArray data = mx.array(new float[] {1, 2, 3});
    data.attachGrad();
    NDArray last = mx.array(new int[] {-1}, Shape.of(1, 1));

    assertThat(mx.nd().gatherNd(data, last).item()).isEqualTo(3);
    MX recording = mx.recording();
    NDArray outside = recording.array(new int[] {-4}, Shape.of(1, 1));
    assertThat(refusal(() -> recording.nd().gatherNd(data, outside))).contains("holds -4");
    recording.nd().gatherNd(data, last).backward();
    assertThat(data.grad().toFloatArray()).isEqualTo(new float[] {0, 0, 1});
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 has no shifts")
  void flagsAreReadInEverySpelling() {
    for (String off : List.of("0", "false", "False")) {
      Operator shift = Operators.named("_npi_bitwise_left_shift_scalar");
      assertThat(refusal(() -> shift.checkParameters(Map.of("is_int", off)))).contains("is_int");
    }
  }

  @Test
  void aDetectorWithNoBoxesComesOutEmpty() {
    NDArray found = mx.np().ones(Shape.of(1, 5, 6));
    NDArray none = mx.get(found, Index.all(), Index.to(0));

    NDArray kept = mx.nd().contrib().boxNms(none, o -> o.idIndex(0));
    NDArray corners = mx.get(kept, Index.ellipsis(), Index.from(2));
    NDArray scores = mx.nd().sliceAxis(kept, 2, 1, 2);

    assertThat(kept.shape()).isEqualTo(Shape.of(1, 0, 6));
    assertThat(corners.shape()).isEqualTo(Shape.of(1, 0, 4));
    assertThat(scores.shape()).isEqualTo(Shape.of(1, 0, 1));
    assertThat(corners.toFloatArray()).isEmpty();
    mx.waitAll();
  }

  @Test
  void typedMethodsGiveNumPysAnswerWhereTheLibraryWouldDie() {
    NDArray deep = mx.array(new float[] {1, 5}, Shape.of(1, 1, 1, 1, 1, 1, 1, 2));
    assertThat(mx.np().var(deep).item()).isEqualTo(4);
    assertThat(mx.np().std(deep).item()).isEqualTo(2);
    assertThat(mx.np().std(mx.np().ones(Shape.of(1, 1, 1, 1, 1, 1, 1, 0))).item()).isNaN();

    NDArray empty = mx.np().zeros(Shape.of(1, 0));
    assertThat(mx.np().average(empty, o -> o.axis(0)).shape()).isEqualTo(Shape.of(0));
    NDArray signed = mx.array(new long[] {-128}, Shape.of(1), DType.INT8);
    NDArray unsigned = mx.array(new long[] {255}, Shape.of(1), DType.UINT8);
    assertThat(mx.np().subtract(signed, unsigned).toIntArray()).isEqualTo(new int[] {-383});
  }

  @Test
  void rulesOnShapesAndParametersAllocateNothing() throws ReflectiveOperationException {
    NDArray images = mx.np().ones(Shape.of(1, 1, 2, 2));
    Call call = Call.of(mx, Operators.named("Convolution"));
    call.inputs(0, "arrays", List.of(images, images));
    Map.of("kernel", "(2,2)", "pad", "(1, 1)", "num_filter", "1", "no_bias", "true")
        .forEach(call::putText);
    call.one();
    var guardField = Operator.class.getDeclaredField("guard");
    guardField.setAccessible(true);
    Object guard = guardField.get(Operators.named("Convolution"));
    var check = guard.getClass().getDeclaredMethod("check", Call.class);
    check.setAccessible(true);
    Object[] arguments = {call};
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    long allocated = 0;
    // The first round lets reflection build what it needs.
    for (int round = 0; round < 2; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 1000; i++) {
        check.invoke(guard, arguments);
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }

    assertThat(allocated).isLessThan(1000);
  }

  private NDArray reshape(NDArray a, String codes) {
    return mx.invoke("Reshape", List.of(a), Map.of("shape", codes)).get(0);
  }

  private NDArray ints(int... values) {
    return mx.array(values);
  }

  private static String refusal(Executable call) {
    return assertThrows(IllegalArgumentException.class, call).getMessage();
  }
}
