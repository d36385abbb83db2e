package dev.typedmx.api.values;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.conformance.RecordedCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings of the engine change no result. Each needs a process of its own. */
final class SettingsTest {
  @TempDir Path folder;

  static final class Configured {
    private Configured() {}

    public static void main(String[] args) throws IOException {
      MX.configure(
          o -> {
            o.oneDnn(!args[0].contains("plain"));
            if (args[0].contains("threads")) {
              o.opThreads(2).engineThreads(2);
            }
          });
      RecurrentTest recurrent = new RecurrentTest();
      recurrent.oneStepIsTheTanhOfItsWeightedInput();
      recurrent.everyKindAgreesWithPlainLoops();
      ConvolutionTest convolution = new ConvolutionTest();
      convolution.convolutionsAgreeWithPlainLoops();
      convolution.deconvolutionsAgreeWithPlainLoops();
      for (RecordedCase recorded : RecordedCase.readAll(Path.of(args[1]))) {
        try (MX root = MX.open()) {
          replay(recorded.training() ? root.training() : root, recorded);
        } catch (AssertionError | RuntimeException e) {
          // Only oneDNN has kernels for some of these, and the library says so.
          boolean refused =
              args[0].equals("plain")
                  && recorded.op().contains("_quantized_")
                  && e instanceof MXNetException;
          if (!refused) {
            System.out.println("Wrong: " + recorded.where() + " " + recorded.op() + " " + e);
          }
        }
      }
    }

    private static void replay(MX mx, RecordedCase recorded) {
      List<NDArray> inputs = recorded.inputs().stream().map(input -> input.make(mx)).toList();
      List<NDArray> out = recorded.destinations(mx, inputs);
      recorded.check(
          inputs,
          out.isEmpty()
              ? mx.invoke(recorded.op(), inputs, recorded.params())
              : mx.invoke(recorded.op(), inputs, recorded.params(), out));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "threads"})
  void layersAndRecordedCallsGiveTheirResults(String settings)
      throws IOException, InterruptedException {
    String cases = Path.of("src/test/resources/operator-cases").toAbsolutePath().toString();

    String output = ChildJvm.run(folder, Map.of(), Configured.class.getName(), settings, cases);

    assertThat(output.lines().filter(line -> line.startsWith("Wrong: ")).toList()).isEmpty();
  }
}
