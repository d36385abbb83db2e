package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.internal.load.Processor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Plans of generated networks give what their layers do. {@code -Dtypedmx.nets} tries more. */
final class ConvnetPlansTest extends ModelFixture {
  private static final int NETS = Integer.getInteger("typedmx.nets", 12);

  // A model hides a faulty plan by answering without it, which the least error gives away.
  @ParameterizedTest
  @CsvSource({"FLOAT32, 1e-9, 1e-5", "BFLOAT16, 1e-4, 0.08", "INT8, 1e-3, 0.4"})
  void aPlanIsNearItsLayers(DType dtype, double least, double most) throws IOException {
    assumeTrue(dtype != DType.BFLOAT16 || Processor.ofThisMachine().multipliesBfloat16());
    List<Integer> unplanned = new ArrayList<>();
    for (int seed = 0; seed < NETS; seed++) {
      try (MX scope = mx.child()) {
        double error = error(scope, new RandomConvnet(seed), dtype);
        assertWithMessage("seed %s", seed).that(error).isLessThan(most);
        if (error < least) {
          unplanned.add(seed);
        }
      }
    }
    // A few networks give only zeros, or meet a kernel that is faulty on this processor.
    assertWithMessage("seeds %s", unplanned).that(unplanned.size()).isAtMost(1 + NETS / 25);
  }

  /** The length of the difference, over that of the right result. */
  private double error(MX scope, RandomConvnet net, DType dtype) throws IOException {
    NDArray data = net.request(scope);
    List<String> names = net.results();
    Map<String, NDArray> exact = new HashMap<>(Map.of("data", data));
    String plain = net.json(names, DType.FLOAT32, name -> List.of());
    try (Model layers = load(plain, net.parameters(scope, DType.FLOAT32))) {
      List<NDArray> all = layers.predict(scope, Map.of("data", data));
      names.forEach(name -> exact.put(name, all.get(names.indexOf(name))));
    }
    String json = net.json(names.subList(0, 1), dtype, name -> range(scope, exact.get(name)));
    try (Model model = load(json, net.parameters(scope, dtype))) {
      for (int i = 0; i < WARM; i++) {
        model.predict(scope, Map.of("data", data));
      }
      NDArray expected = exact.get(names.get(0));
      NDArray found = model.predict(scope, Map.of("data", data)).get(0);
      assertWithMessage(json).that(found.shape()).isEqualTo(expected.shape());
      return length(scope, scope.np().subtract(found, expected))
          / Math.max(1e-9, length(scope, expected));
    }
  }

  private static List<String> range(MX scope, NDArray result) {
    return List.of(
        "__range0__",
        (float) scope.np().min(result).item() + " " + (float) scope.np().max(result).item());
  }

  private static double length(MX scope, NDArray a) {
    return Math.sqrt(scope.np().sum(scope.np().square(a)).item());
  }
}
