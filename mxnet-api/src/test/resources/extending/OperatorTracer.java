package user;

import static dev.typedmx.api.extending.Transcript.step;

import dev.typedmx.*;
import dev.typedmx.api.MX;
import java.nio.file.Path;
import java.util.*;

@GenerateApi(name = "Traced", spec = "spec.json", overrides = "overrides.json")
final class OperatorTracer {
  public static void main(String[] args) throws Exception {
    MX.loadLibrary(Path.of("libgood.so"));
    try (MX mx = MX.open()) {
      Map<String, NDArray> x = Map.of("x", mx.array(new double[] {1, 2}));
      step("traced", () -> mx.trace(x, Map.of(), (m, in) -> List.of(Traced.on(m).scale(in.get("x"), 4))).predict(mx, x));
    }
  }
}
