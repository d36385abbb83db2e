package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.model.StoredModelTest.deserialize;
import static dev.typedmx.api.model.StoredModelTest.serialize;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Model;
import dev.typedmx.api.OnlyOn;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
final class StoredTraceTest extends ModelFixture {
  @Tag("python")
  @Test
  void gluonImportsAnExportedTrace() throws Exception {
    NDArray w = noise(3, 2);
    NDArray scale = mx.array(new float[] {2}, Shape.of());
    Model base = convnet();
    Model traced =
        mx.trace(
            Map.of("data", noise(1, 2, 6, 6)),
            Map.of("w", w),
            (m, in) -> {
              NDArray features = base.forward(m, Map.of("data", in.get("data"))).get(0);
              return List.of(m.np().multiply(m.np().dot(features, w), scale));
            });

    // Classic arrays cannot hold the trace's scalar.
    assertGluonImports(traced, "numpy");
  }

  @Test
  void aSerializedTraceKeepsItsInputsAndTheirRules() throws Exception {
    Model model =
        mx.trace(
            Map.of("data", vector(0, 0), "unused", vector(0)),
            Map.of(),
            (m, in) -> List.of(m.np().add(in.get("data"), in.get("data").shape().size())));

    try (Model copy = (Model) deserialize(serialize(model))) {
      assertThat(copy.inputNames()).isEqualTo(model.inputNames());
      assertNear(predict(copy, vector(1, 2)), 3, 4);
      assertThrows(IllegalArgumentException.class, () -> predict(copy, vector(1)));
    }
  }
}
