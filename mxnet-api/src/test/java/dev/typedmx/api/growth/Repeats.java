package dev.typedmx.api.growth;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.StorageType;
import dev.typedmx.api.MX;
import dev.typedmx.api.conformance.RecordedCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Repeats each recorded call, and prints those whose memory or time grows. A call is also made
 * without its parameters, and with a backward pass, where those are accepted.
 *
 * <p>Its arguments are the folder of calls, and optionally a pattern of operators.
 *
 * <p>A call is printed if it keeps 16 bytes each time, or gets slower, in each of seven ever longer
 * rounds. The whole takes about two minutes of one core. It sees only the kernels that the recorded
 * calls' shapes and dtypes choose.
 */
public final class Repeats {
  // A call goes on to the next round only while it seems to grow, so noise costs little.
  private static final int[] ROUNDS = {10, 20, 60, 200, 600, 2000, 4000};
  private static final int BYTES_PER_CALL = 16;
  private static final double SLOWER = 1.3;

  private final List<String> findings = new ArrayList<>();
  private int repeated;

  private Repeats() {}

  public static void main(String[] args) throws IOException {
    Repeats repeats = new Repeats();
    Set<String> triedBare = new HashSet<>();
    for (RecordedCase call : RecordedCase.readAll(Path.of(args[0]))) {
      if (args.length < 2 || call.op().matches(args[1])) {
        repeats.examine(call, call.params(), false);
        repeats.examine(call, call.params(), true);
        if (!call.params().isEmpty() && triedBare.add(call.op())) {
          repeats.examine(call, Map.of(), false);
        }
      }
    }
    System.out.println(repeats.repeated + " calls repeated, " + repeats.findings.size() + " grow");
    System.exit(repeats.findings.isEmpty() ? 0 : 1);
  }

  private void examine(RecordedCase call, Map<String, String> parameters, boolean backward) {
    try (MX root = MX.open()) {
      List<NDArray> inputs = call.inputs().stream().map(input -> input.make(root)).toList();
      List<NDArray> out = call.destinations(root, inputs);
      if (backward) {
        inputs.stream()
            .filter(a -> a.dtype().isFloatingPoint() && a.storageType() == StorageType.DENSE)
            .forEach(NDArray::attachGrad);
      }
      Consumer<MX> once =
          parent -> {
            try (MX mx =
                backward
                    ? parent.recording(call.training())
                    : call.training() ? parent.training() : parent.child()) {
              List<NDArray> results =
                  out.isEmpty()
                      ? mx.invoke(call.op(), inputs, parameters)
                      : mx.invoke(call.op(), inputs, parameters, out);
              if (backward) {
                mx.backward(results, o -> {});
              }
            }
          };
      Optional<String> growth = growth(root, once);
      repeated++;
      if (growth.isPresent()) {
        String way = backward ? " with a backward pass" : "";
        findings.add(call.where() + " " + call.op() + parameters + way + ": " + growth.get());
        System.out.println(findings.get(findings.size() - 1));
      }
    } catch (IllegalArgumentException | IllegalStateException | MXNetException refused) {
      // Most calls need their parameters, and many have no gradient.
    }
  }

  /** How the call grows, if it does in every round. */
  static Optional<String> growth(MX mx, Consumer<MX> call) {
    call.accept(mx);
    mx.waitAll();
    int bytes = 0;
    long nanos = 0;
    for (int calls : ROUNDS) {
      long handles = MX.liveHandles();
      int bytesBefore = Usage.allocatedBytes();
      long start = Usage.nanos();
      for (int i = 1; i <= calls; i++) {
        call.accept(mx);
        // The engine keeps as many records as its queue has ever held.
        if (i % 10 == 0) {
          mx.waitAll();
        }
      }
      long earlier = nanos;
      nanos = (Usage.nanos() - start) / calls;
      bytes = (Usage.allocatedBytes() - bytesBefore) / calls;
      if (bytes < BYTES_PER_CALL && nanos < SLOWER * earlier && MX.liveHandles() <= handles) {
        return Optional.empty();
      }
    }
    return Optional.of(
        String.format(
            Locale.ROOT,
            "keeps %d bytes a call, and now takes %d microseconds",
            bytes,
            nanos / 1000));
  }
}
