package dev.typedmx.internal.call;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.EngineApi;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.Scratch;
import java.util.function.Supplier;

/** The modes that the library keeps for each OS thread. They are off between our calls. */
public final class Modes {
  private Modes() {}

  /** As {@link OsThread#queue}, in these modes and with the latest seed. */
  public static <T> T queue(boolean training, boolean recording, Supplier<T> calls) {
    return OsThread.queue(
        () -> {
          Seeds.catchUp();
          set(training, recording, 1);
          try {
            return calls.get();
          } finally {
            set(training, recording, 0);
          }
        });
  }

  private static void set(boolean training, boolean recording, int on) {
    if (training) {
      check(EngineApi.MXAutogradSetIsTraining(on, Scratch.of(4).address));
    }
    if (recording) {
      check(EngineApi.MXAutogradSetIsRecording(on, Scratch.of(4).address));
    }
  }
}
