package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;

import java.util.function.Supplier;

/** The modes that the library keeps for each OS thread. They are off between our calls. */
final class Modes {
  static {
    Libmxnet.bind(Modes.class);
  }

  private Modes() {}

  /** Makes native calls in these modes. Call this on a platform thread. */
  static <T> T call(boolean training, boolean recording, Supplier<T> calls) {
    set(training, recording, 1);
    try {
      return calls.get();
    } finally {
      set(training, recording, 0);
    }
  }

  private static void set(boolean training, boolean recording, int on) {
    if (training) {
      check(MXAutogradSetIsTraining(on, Scratch.of(4).address));
    }
    if (recording) {
      check(MXAutogradSetIsRecording(on, Scratch.of(4).address));
    }
  }

  private static native int MXAutogradSetIsTraining(int training, long outPrevious);

  private static native int MXAutogradSetIsRecording(int recording, long outPrevious);
}
