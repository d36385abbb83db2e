package user;

import dev.typedmx.GenerateApi;
import dev.typedmx.NDArray;
import java.util.List;

@GenerateApi(name = "Started", spec = "spec.json", overrides = "starter.json")
final class StarterUser {
  List<NDArray> use(Started ops, NDArray a) {
    return ops.scale(List.of(ops.tick(a), ops.sumAndDifference(a, a).output1()));
  }
}
