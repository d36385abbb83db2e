package dev.typedmx.spi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.TestScope;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CallTest {
  private final TestScope mx = new TestScope();

  @AfterEach
  void close() {
    mx.close();
  }

  private Call call(String op, NDArray... inputs) {
    Call call = Call.of(mx, Operator.named(op));
    call.inputs(0, "data", List.of(inputs));
    return call;
  }

  @Test
  void slotsFillInAnyOrderWithGapsAndOtherCallsBetween() {
    Call concat = Call.of(mx, Operator.named("Concat"));
    concat.putLong("dim", 7);
    concat.input(9, "last", mx.floats(0));
    concat.inputs(3, "middle", List.of(mx.floats(2), mx.floats(3)));
    concat.input(0, "first", call("negative", mx.floats(-1)).one());
    concat.input(9, "last", mx.floats(4));
    concat.putLong("dim", 0);

    assertThat(concat.one().toIntArray()).isEqualTo(new int[] {1, 2, 3, 4});
  }

  @Test
  void aCallRunsOnce() {
    NDArray a = mx.floats(1);
    Call call = call("negative", a);
    assertThat(call.all()).hasSize(1);
    List<Runnable> touches =
        List.of(
            call::one,
            call::all,
            () -> call.out(a),
            () -> call.input(0, "a", a),
            () -> call.putLong("k", 1),
            () -> call.putDevice("ctx"));
    touches.forEach(touch -> assertThrows(IllegalStateException.class, touch::run));
  }

  @Test
  void aRequestEndsItsCallAndCanBeRunOnOtherInputs() {
    NDArray a = mx.floats(1);
    Call call = call("_mul_scalar", a);
    call.putDouble("scalar", 0.5);
    call.out(a);

    Request request = call.request();
    request.call(mx, List.of(a)).putDouble("scalar", 3);

    assertThrows(IllegalStateException.class, call::one);
    assertThat(request.inputs()).containsExactly(a);
    assertThat(request.out()).containsExactly(a);
    assertThat(request.parameter("scalar")).isEqualTo("0.5");
    assertThat(request.parameter("is_int")).isNull();
    assertThat(request.call(mx, List.of(mx.floats(8))).one().item()).isEqualTo(4);
    assertThat(a.item()).isEqualTo(1);
  }

  @Test
  void outComesBackItselfWithItsOwner() {
    List<NDArray> out = List.of(mx.floats(0), mx.floats(0));
    try (TestScope other = new TestScope()) {
      List<NDArray> results =
          other.invoke(
              "split", List.of(mx.floats(1, 2)), Map.of("num_outputs", "2", "axis", "0"), out);
      assertThat(results).containsExactlyElementsIn(out).inOrder();
    }
    Call negate = call("negative", out.get(1));
    negate.out(out.get(0));

    assertThat(negate.one()).isSameInstanceAs(out.get(0));
    assertThat(out.get(0).item()).isEqualTo(-2);
  }

  @Test
  void aWrongCountOfOutputsIsAnErrorAndLeaksNothing() {
    NDArray a = mx.floats(1, 2);
    long before = Scope.liveHandles();
    Call split = call("split", a);
    split.putLong("num_outputs", 2);
    split.putLong("axis", 0);
    assertThat(assertThrows(IllegalArgumentException.class, split::one))
        .hasMessageThat()
        .contains("split has 2 outputs");
    for (List<NDArray> out : List.of(List.<NDArray>of(), List.of(a, a))) {
      assertThat(
              assertThrows(
                  MXNetException.class, () -> mx.invoke("negative", List.of(a), Map.of(), out)))
          .hasMessageThat()
          .contains("but got " + out.size());
    }
    assertThat(Scope.liveHandles()).isEqualTo(before);
  }

  @Test
  void anOperatorMayHaveNoOutputsOrADynamicShape() {
    NDArray a = mx.floats(1, 2);
    Call mask = call("_contrib_boolean_mask", a, mx.floats(0, 1));
    assertThat(mask.one().toIntArray()).isEqualTo(new int[] {2});
    Call reset = Call.of(mx, Operator.named("reset_arrays").writingEach(1, 0));
    reset.input(0, "data", a);
    reset.putLong("num_arrays", 1);

    assertThat(reset.all()).isEmpty();
    assertThat(a.toIntArray()).isEqualTo(new int[] {0, 0});
  }

  @Test
  void aReadOnlyViewIsRefusedOnlyWhereItWouldBeWritten() {
    NDArray a = mx.floats(1);
    NDArray view = a.asReadOnly();
    Operator sum = Operator.named("add_n");
    for (Operator writing : List.of(sum.writing(3), sum.writingEach(2, 1))) {
      Call refused = Call.of(mx, writing);
      refused.inputs(0, "states", List.of(a, a, a, view));
      assertThat(assertThrows(IllegalArgumentException.class, refused::one))
          .hasMessageThat()
          .isEqualTo("add_n writes into states, which is read-only");
      Call allowed = Call.of(mx, writing);
      allowed.inputs(0, "states", List.of(view, a, view, a));
      assertThat(allowed.one().item()).isEqualTo(4);
    }
  }

  @Test
  void aMissingOperatorFailsOnlyWhenCalled() {
    Call call = call("invénted");

    assertThat(assertThrows(MXNetException.class, call::all))
        .hasMessageThat()
        .isEqualTo(
            "MXNet 2.0.0 has no operator named invénted. If it is from a library of your own,"
                + " load that first with MX.loadLibrary.");
  }

  @Test
  void nullAndClosedInputsAreNamed() {
    NDArray closed = mx.floats(1);
    closed.close();

    assertThat(assertThrows(NullPointerException.class, () -> call("dot").input(1, "rhs", null)))
        .hasMessageThat()
        .contains("rhs");
    assertThat(assertThrows(IllegalStateException.class, call("negative", closed)::one))
        .hasMessageThat()
        .contains("negative cannot use data");
  }

  @Test
  void manyInputsOutgrowTheScratchMemory() {
    Call sum = Call.of(mx, Operator.named("add_n"));
    sum.inputs(0, "args", Collections.nCopies(500, mx.floats(1)));

    assertThat(sum.one().item()).isEqualTo(500);
  }
}
