package user;

import static dev.typedmx.api.extending.Transcript.step;

import dev.typedmx.*;
import dev.typedmx.api.MX;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicBoolean;

@GenerateApi(name = "Mine", spec = "spec.json", overrides = "overrides.json")
final class OperatorUser {
  public static void main(String[] args) throws Exception {
    try (MX mx = MX.open()) {
      Mine mine = Mine.on(mx);
      NDArray x = mx.array(new double[] {1, 2});
      NDArray a = mx.array(new float[] {-3, 5});
      NDArray b = mx.array(new float[] {1, 2});

      step("not loaded", () -> mine.scale(x, 3));
      for (String name :
          List.of(
              "absent", "folder", "text", "cut", "arm", "foreign", "old", "unlinked", "mxnet",
              "relu", "flatten", "gradient", "incomplete", "unwilling", "good", "copy", "scale")) {
        step("load " + name, () -> load(name));
      }
      step("load again", () -> load("good"));
      step("bystander", () -> mx.invoke("bystander", List.of(a), Map.of()));
      step("relu", () -> mx.nd().relu(a));
      step("load in a zip", () -> loadFromZip());
      step("load rebuilt", () -> {
        Files.move(Path.of("libbystander.so"), Path.of("librelu.so"), StandardCopyOption.REPLACE_EXISTING);
        return load("relu");
      });

      step("scale", () -> mine.scale(x, 3));
      step("option", () -> mine.scale(x, 0.5, o -> o.negate(true)));
      step("inexact", () -> inexact(mine, mx.array(new double[] {1})));
      step("record", () -> mine.sumAndDifference(a, b).difference());
      step("wide record", () -> mine.single(mx.array(new float[1])));
      step("guard", () -> mine.sumAndDifference(a, mx.array(new float[1])));
      NDArray counter = mx.array(new float[] {7});
      step("tick", () -> mine.tick(counter) + " " + counter);
      step("tick read-only", () -> mine.tick(counter.asReadOnly()));
      step("kernel", () -> mine.scale(a, 1).toFloatArray());
      step("arity", () -> mx.invoke("tick", List.of(a, b), Map.of()));
      step("first", () -> mx.invoke("tick", List.of(a), Map.of("complain", "too salty")));
      step("second", () -> mx.invoke("sum_and_difference", List.of(a, b), Map.of("complain", "too sweet")));
      step("silent", () -> mx.invoke("tick", List.of(a), Map.of("sulk", "")));
      step("added gradient", () -> {
        x.attachGrad(GradMode.ADD);
        for (int i = 0; i < 2; i++) {
          try (MX tape = mx.recording()) {
            Mine.on(tape).scale(x, 3).backward();
          }
        }
        return x.grad();
      });
      step("busy", () -> loadWhileBusy());
      step("many", () -> mx.invoke("many1999", List.of(counter), Map.of()));
    }
  }

  private static String load(String name) throws Exception {
    MX.loadLibrary(Path.of("lib" + name + ".so"));
    return "loaded";
  }

  private static String loadFromZip() throws Exception {
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("a.zip"), Map.of("create", "true"))) {
      MX.loadLibrary(Files.copy(Path.of("libgood.so"), zip.getPath("a.so")));
      return "loaded";
    }
  }

  /** The numbers that reach the library as others. */
  private static List<Double> inexact(Mine mine, NDArray one) {
    return new Random(7).doubles(500).map(d -> Math.scalb(d, (int) (d * 1e6) % 400 - 200))
        .filter(d -> mine.scale(one, d).toDoubleArray()[0] != d).boxed().toList();
  }

  private static Object loadWhileBusy() throws Exception {
    AtomicBoolean done = new AtomicBoolean();
    CountDownLatch started = new CountDownLatch(3);
    Callable<Boolean> work = () -> {
      boolean right = true;
      while (!done.get()) {
        try (MX mx = MX.open()) {
          right &= mx.nd().relu(mx.array(new float[] {2})).toFloatArray()[0] == 2;
        } finally {
          started.countDown();
        }
      }
      return right;
    };
    ExecutorService pool = Executors.newCachedThreadPool();
    List<Future<Boolean>> workers = List.of(pool.submit(work), pool.submit(work), pool.submit(work));
    try {
      started.await();
      load("many");
    } finally {
      done.set(true);
      pool.shutdown();
    }
    return workers.get(0).get() && workers.get(1).get() && workers.get(2).get();
  }
}
