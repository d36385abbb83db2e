package dev.typedmx.internal.load;

import java.util.Locale;

/** The platform of this JVM, in the words of the native artifacts' names. */
final class Host {
  private Host() {}

  static String os() {
    String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    return name.startsWith("mac") ? "macos" : name.replaceFirst(" .*", "");
  }

  static String cpu() {
    String arch = System.getProperty("os.arch");
    return arch.equals("amd64") ? "x86_64" : arch;
  }

  static String platform() {
    return os() + "-" + cpu();
  }
}
