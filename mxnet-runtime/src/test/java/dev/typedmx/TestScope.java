package dev.typedmx;

import java.util.List;
import java.util.Map;

/** The least that a subclass of Scope needs, with shorthands for tests. */
public final class TestScope extends Scope {
  public TestScope() {
    super(Device.cpu());
  }

  public TestScope(Device device, boolean collected) {
    super(device, collected);
  }

  private TestScope(TestScope parent, boolean training) {
    super(parent, parent.device(), training);
  }

  static TestScope auto() {
    return new TestScope(Device.cpu(), true);
  }

  TestScope child() {
    return new TestScope(this, isTraining());
  }

  TestScope training() {
    return new TestScope(this, true);
  }

  public NDArray floats(float... values) {
    return array(values);
  }

  NDArray longs(long... values) {
    return array(values);
  }

  NDArray add(NDArray a, NDArray b) {
    return invoke("elemwise_add", List.of(a, b), Map.of()).get(0);
  }

  NDArray ones(long... extents) {
    return invoke(
            "_npi_ones",
            List.of(),
            Map.of("shape", Shape.of(extents).toString(), "dtype", "float32"))
        .get(0);
  }

  /** A call that is accepted, and whose kernel then fails. */
  public NDArray failing(NDArray source) {
    return invoke("_npi_take", List.of(source, longs(99)), Map.of("mode", "raise")).get(0);
  }

  float[] uniform() {
    return invoke("_random_uniform", List.of(), Map.of("shape", "(4,)")).get(0).toFloatArray();
  }
}
