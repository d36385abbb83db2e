package user;

import static dev.typedmx.api.extending.Transcript.step;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.*;
import dev.typedmx.api.MX;
import dev.typedmx.spi.*;
import java.nio.file.Path;
import java.util.*;

@GenerateApi(name = "Torch", spec = "spec.json")
final class TorchUser {
  public static void main(String[] args) throws Exception {
    try (MX mx = MX.open()) {
      Torch torch = Torch.on(mx);
      NDArray x = mx.array(new float[] {3, 1, 2});
      NDArray m = mx.array(new float[] {1, 2, 3, 4}, Shape.of(2, 2));

      step("not loaded", () -> torch.addScalar(x, 1.5));
      step("new abi", () -> load("abi"));
      step("load", () -> load("torch"));
      step("lua", () -> text(torch.lua()));
      step("allocated", () -> torch.addScalar(x, 1.5));
      NDArray out = mx.array(new float[3]);
      step("supplied", () -> (torch.addScalar(x, -1, o -> o.out(out)) == out) + " " + out);
      step("undeclared", () -> torch.mm(m, m));
      step("several", () -> torch.sort(x, true).res0() + " " + torch.sort(x, false).res1());
      NDArray order = mx.array(new float[3]);
      step("several supplied", () -> torch.sort(x, false, o -> o.out(List.of(out, order))).res0() == out ? out + " " + order : "");
      step("no inputs", () -> layout(torch.ones(o -> o.arg(2).arg(3))));
      step("dtype", () -> layout(torch.ones(o -> o.arg(2).dtype(DType.INT64))));
      step("device", () -> text(Torch.on(mx.child(new Device(Device.Type.CPU, 1))).echoAlone(o -> o.dtype(DType.BFLOAT16))));
      step("values", () -> text(torch.echo(x, x, o -> o.arg(-7).arg(2.0).arg("a b").arg(true).arg(false).param("k", "v,w"))));
      step("between", () -> text(torch.echo(x, x, o -> o.at(1).arg(1).arg(2).at(0).arg("s"))));
      step("declared", () -> text(torch.echoDeclared(4, x, "fast")));

      long live = MX.liveHandles();
      step("comma", () -> torch.echoDeclared(4, x, "a,b"));
      step("wide integer", () -> torch.echo(x, x, o -> o.arg(1L << 31)));
      step("wide real", () -> torch.echo(x, x, o -> o.arg(1e300)));
      step("position", () -> torch.echo(x, x, o -> o.at(3)));
      step("reserved", () -> torch.echo(x, x, o -> o.param("format", "n")));
      step("needless dtype", () -> torch.mm(m, m, o -> o.dtype(DType.INT8)));
      step("few outputs", () -> torch.sort(x, true, o -> o.out(out)));
      step("few inputs", () -> TorchCall.of(mx, "_th_mm").one());
      step("refusal", () -> torch.mm(m, x));
      step("leaked", () -> MX.liveHandles() - live);
      step("kept options", () -> {
        TorchOptions[] kept = new TorchOptions[1];
        torch.mm(m, m, o -> kept[0] = o);
        return kept[0].arg(1);
      });
      step("recorded", () -> {
        try (MX tape = mx.recording()) {
          return Torch.on(tape).mm(m, m);
        }
      });
      step("traced", () -> mx.trace(Map.of("m", m), Map.of(), (t, in) -> List.of(Torch.on(t).mm(in.get("m"), m))));

      step("operators too", () -> load("operators"));
      step("clash", () -> load("clash"));
      step("after clash", () -> torch.mm(m, m));
    }
  }

  private static String load(String name) throws Exception {
    MX.loadLibrary(Path.of("lib" + name + ".so"));
    return "loaded";
  }

  private static String text(NDArray bytes) {
    return new String(bytes.toRawBytes(), UTF_8);
  }

  private static String layout(NDArray array) {
    return array.dtype() + " " + array;
  }
}
