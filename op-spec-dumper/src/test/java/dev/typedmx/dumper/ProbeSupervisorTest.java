package dev.typedmx.dumper;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProbeSupervisorTest {
  @Test
  void aWorkerThatHangsOrDiesIsReplacedAndNoneIsLeftRunning() throws Exception {
    try (ProbeSupervisor supervisor =
        new ProbeSupervisor(Obedient.class, List.of(), Duration.ofSeconds(2))) {
      assertThat(supervisor.probe("hang").failure()).isEqualTo("timed out");
      assertThat(supervisor.probe("die").failure()).isEqualTo("crashed");
      assertThat(supervisor.probe("echo").failure()).isEqualTo("echo");
    }
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aWorkerThatCannotStartIsAnErrorNotACrashedOperator() {
    try (ProbeSupervisor supervisor =
        new ProbeSupervisor(Broken.class, List.of(), Duration.ofSeconds(2))) {
      IOException e = assertThrows(IOException.class, () -> supervisor.probe("any"));

      assertThat(e).hasMessageThat().containsMatch("did not start: .*no library here");
    }
  }

  // No operator of the bundled library hangs its probe.
  static final class Obedient {
    public static void main(String[] args) throws Exception {
      ChildJvm.reply("ready");
      String order = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
      System.out.print("noise with no line end");
      switch (order) {
        case "hang" -> Thread.currentThread().join();
        case "die" -> Runtime.getRuntime().halt(134);
        default -> ChildJvm.reply("{\"failure\": \"" + order + "\"}");
      }
    }
  }

  static final class Broken {
    public static void main(String[] args) {
      System.err.println("no library here");
    }
  }
}
