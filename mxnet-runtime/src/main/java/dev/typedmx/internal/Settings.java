package dev.typedmx.internal;

import com.sun.jna.NativeLibrary;
import java.util.Objects;

/** The library's settings as it sees them, whether they came from the launch or from Java. */
public final class Settings {
  private Settings() {}

  /**
   * {@return the value of one of the C library's environment variables}
   *
   * @param variable its name
   * @param fallback stands for a variable that is not set
   */
  public static String get(String variable, String fallback) {
    return Objects.requireNonNullElse(
        NativeLibrary.getProcess()
            .getFunction("getenv")
            .invokeString(new Object[] {variable}, false),
        fallback);
  }
}
