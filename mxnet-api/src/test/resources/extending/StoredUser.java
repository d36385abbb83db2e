package user;

import static dev.typedmx.api.extending.Transcript.step;

import dev.typedmx.*;
import dev.typedmx.api.MX;
import java.nio.file.Path;

@GenerateApi(name = "Kept", spec = "spec.json", overrides = "overrides.json")
final class StoredUser {
  public static void main(String[] args) throws Exception {
    MX.loadLibrary(Path.of(args[0]));
    try (MX mx = MX.open()) {
      Kept kept = Kept.on(mx);
      NDArray a = mx.array(new float[] {-3, 5});

      step("option", () -> kept.scale(mx.array(new double[] {1, 2}), 3, o -> o.negate(true)));
      step("record", () -> kept.sumAndDifference(a, mx.array(new float[] {1, 2})).difference());
      step("guard", () -> kept.sumAndDifference(a, mx.array(new float[1])));
    }
  }
}
