package dev.typedmx.internal.api.layers;

import dev.typedmx.internal.api.ApiLine;
import dev.typedmx.internal.load.Environment;

/** The settings of oneDNN, which are fixed once the library runs. */
public final class OneDnn {
  private static final boolean ENABLED = isOn("MXNET_%s_ENABLED");
  private static final boolean RECURRENT = ENABLED && isOn("MXNET_USE_%s_RNN");

  private OneDnn() {}

  /** {@return whether operators use oneDNN} */
  public static boolean isEnabled() {
    return ENABLED;
  }

  /** {@return whether recurrent layers use it, which has a switch of its own} */
  public static boolean runsRecurrences() {
    return RECURRENT;
  }

  private static boolean isOn(String variable) {
    return !Environment.get(variable.replace("%s", ApiLine.LINE.oneDnnName()), "1")
        .matches("(?i)0|false");
  }
}
