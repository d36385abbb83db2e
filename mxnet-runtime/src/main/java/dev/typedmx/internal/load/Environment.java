package dev.typedmx.internal.load;

import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import java.util.Map;
import java.util.Objects;

/** The C library's environment, which Java can read only as it was at launch, and never write. */
public final class Environment {
  private Environment() {}

  /** A variable as the library sees it, whether it came from the launch or from Java. */
  public static String get(String variable, String fallback) {
    Function getenv = NativeLibrary.getProcess().getFunction("getenv");
    return Objects.requireNonNullElse(
        getenv.invokeString(new Object[] {variable}, false), fallback);
  }

  /** Sets variables, replacing their values. If a name or value is not valid, none is set. */
  public static void set(Map<String, String> variables) {
    Map<String, String> copy = Map.copyOf(variables);
    copy.forEach(
        (name, value) -> {
          if (name.isEmpty() || name.contains("=") || (name + value).contains("\0")) {
            throw new IllegalArgumentException(
                ("Cannot set the environment variable \"%s\": a name must not be empty or hold"
                        + " '=', and neither a name nor a value may hold NUL.")
                    .formatted(name));
          }
        });
    Function setenv = NativeLibrary.getProcess().getFunction("setenv");
    copy.forEach(
        (name, value) -> {
          if (setenv.invokeInt(new Object[] {name, value, 1}) != 0) {
            throw new IllegalStateException("No memory to set the environment variable " + name);
          }
        });
  }
}
