package dev.typedmx.internal.graph;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.TestScope;
import dev.typedmx.internal.ScenarioJvm;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.load.Cores;
import dev.typedmx.internal.load.ThreadCounts;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OperatorThreadsTest {
  private static final String GRAPH =
      """
      {"nodes": [{"op": "null", "name": "data", "inputs": []},
                 {"op": "null", "name": "shift", "inputs": []},
                 {"op": "elemwise_add", "name": "sum", "inputs": [[0, 0, 0], [1, 0, 0]]}],
       "arg_nodes": [0, 1], "heads": [[2, 0, 0]], "attrs": {"mxnet_version": ["int", 20000]}}
      """;

  @TempDir Path dir;

  @Test
  void aContainersLimitHoldsForEveryOperator() throws Exception {
    assertThat(run(Machine.LIMITED)).isEqualTo("3 threads, none wider");
  }

  @Test
  void aLargeGraphGetsEveryCoreAndOtherWorkDoesNot() throws Exception {
    int half = Cores.ofThisProcess().assumed();
    assertThat(run(Machine.ROOMY)).isEqualTo(half + " threads, and " + (half + 1) + " when wide");
  }

  @Test
  void theUsersVariableWins() throws Exception {
    assertThat(run(Machine.LIMITED, "OMP_NUM_THREADS=5")).isEqualTo("5 threads, none wider");
    assertThat(run(Machine.ROOMY, "OMP_NUM_THREADS=1")).isEqualTo("1 threads, none wider");
  }

  @Test
  void theUsersConfigurationWins() throws Exception {
    assertThat(run(Machine.CONFIGURED, "OMP_NUM_THREADS=5")).isEqualTo("1 threads, none wider");
    assertThat(run(Machine.ROOMY, "MXNET_CPU_WORKER_NTHREADS=2")).endsWith("none wider");
  }

  private String run(Machine machine, String... variables) throws Exception {
    List<String> env =
        Stream.concat(Stream.of("env", "-u", "OMP_NUM_THREADS"), Stream.of(variables)).toList();
    return ScenarioJvm.start(env, dir, machine, "-XX:TieredStopAtLevel=1").output().strip();
  }

  enum Machine {
    LIMITED,
    ROOMY,
    CONFIGURED;

    public static void main(String[] args) {
      Machine machine = valueOf(args[0]);
      if (machine == CONFIGURED) {
        Libmxnet.configure(Map.of("OMP_NUM_THREADS", "1"));
      }
      int half = Cores.ofThisProcess().assumed();
      ThreadCounts.choose(machine == LIMITED ? new Cores(32, 3) : new Cores(half, half + 1));
      runLargeGraph();
      System.out.println(
          threadsOn(Device.cpu())
              + " threads, "
              + (WideDevice.isWide()
                  ? "and " + threadsOn(WideDevice.DEVICE) + " when wide"
                  : "none wider"));
    }

    private static int threadsOn(Device device) {
      int[] count = {0};
      var ask = Libmxnet.function("omp_get_max_threads");
      WideDevice.runOn(device, () -> count[0] = ask.invokeInt(new Object[0]));
      return count[0];
    }

    private static void runLargeGraph() {
      try (TestScope scope = new TestScope()) {
        NDArray shift = scope.floats(filled(10));
        NativeGraph graph = NativeGraph.of(GRAPH);
        CachedOp op =
            graph.compileStatic(GRAPH, Set.of(), Set.of("shift")).withAllCores(Set.of("shift"));
        for (int run = 0; run < 3; run++) {
          NDArray sum =
              Dispatch.graph(scope, op, "graph", List.of(scope.floats(filled(run)), shift)).get(0);
          assertThat(sum.device()).isEqualTo(Device.cpu());
          assertThat(sum.toFloatArray()).isEqualTo(filled(10 + run));
        }
        shift.copyFrom(filled(20));
        CachedOp general = graph.compile(GRAPH, Set.of()).withAllCores(Set.of("shift"));
        assertThat(
                Dispatch.graph(scope, general, "graph", List.of(scope.floats(filled(1)), shift))
                    .get(0)
                    .toFloatArray())
            .isEqualTo(filled(21));
        graph.close();
      }
    }

    private static float[] filled(int value) {
      float[] values = new float[1 << 15];
      Arrays.fill(values, (float) value);
      return values;
    }
  }
}
