package dev.typedmx.api.conformance;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Locale;

/** An array in a recorded call. Its data is dense, and kept as text so that no digit is lost. */
public record RecordedArray(
    String name, DType dtype, Shape shape, String storage, List<String> data) {
  public static RecordedArray of(JsonElement element) {
    JsonObject json = element.getAsJsonObject();
    return new RecordedArray(
        json.has("name") ? json.get("name").getAsString() : "",
        DType.valueOf(json.get("dtype").getAsString().toUpperCase(Locale.ROOT)),
        Shape.of(
            json.getAsJsonArray("shape").asList().stream()
                .mapToLong(JsonElement::getAsLong)
                .toArray()),
        json.has("stype") ? json.get("stype").getAsString() : "default",
        json.getAsJsonArray("data").asList().stream().map(JsonElement::getAsString).toList());
  }

  public ArrayType type() {
    return ArrayType.of(dtype, shape);
  }

  public NDArray make(MX mx) {
    NDArray dense =
        mx.array(
            dtype.isFloatingPoint() ? DoubleBuffer.wrap(reals()) : LongBuffer.wrap(integers()),
            shape,
            dtype);
    return storage.equals("default")
        ? dense
        : mx.nd().castStorage(dense, NativeText.storageType(storage));
  }

  void checkLayout(String what, NDArray actual) {
    assertWithMessage("dtype of %s", what).that(actual.dtype()).isEqualTo(dtype);
    assertWithMessage("shape of %s", what).that(actual.shape()).isEqualTo(shape);
    assertWithMessage("storage of %s", what)
        .that(actual.storageType())
        .isEqualTo(NativeText.storageType(storage));
  }

  void checkValues(String what, NDArray actual) {
    if (!dtype.isFloatingPoint()) {
      assertWithMessage(what).that(actual.toLongArray()).isEqualTo(integers());
      return;
    }
    double t = dtype == DType.FLOAT64 ? 1e-7 : dtype == DType.FLOAT32 ? 1e-4 : 1e-2;
    double[] want = reals();
    double[] got = actual.toDoubleArray();
    assertWithMessage("size of %s", what).that(got.length).isEqualTo(want.length);
    for (int i = 0; i < want.length; i++) {
      boolean right =
          Double.isFinite(want[i])
              ? Math.abs(got[i] - want[i]) <= t + t * Math.abs(want[i])
              : Double.compare(got[i], want[i]) == 0;
      assertWithMessage("%s, element %s: got %s, want %s", what, i, got[i], want[i])
          .that(right)
          .isTrue();
    }
  }

  private double[] reals() {
    return data.stream().mapToDouble(Double::parseDouble).toArray();
  }

  private long[] integers() {
    return data.stream().mapToLong(NativeText::integer).toArray();
  }
}
