package dev.typedmx.wheel;

import java.io.IOException;
import java.nio.file.Path;

/** The entry point, which Maven runs in its own JVM so that a failure's text ends the build log. */
public final class WheelFetcher {
  private WheelFetcher() {}

  /**
   * Puts a wheel's native libraries, and an index of them, in a folder.
   *
   * @param args the MXNet line, the platform, the folder that keeps wheels, the output folder, and
   *     perhaps a folder for the wheel's headers
   * @throws IOException if the libraries cannot be had; the message says what to do
   * @throws InterruptedException if interrupted while pip runs
   */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args.length != 4 && args.length != 5) {
      throw new IllegalArgumentException(
          "Usage: WheelFetcher LINE PLATFORM WHEEL_DIR OUTPUT_DIR [HEADER_DIR]");
    }
    Wheel wheel = Wheel.pinned(args[0], args[1]);
    WheelStore store = new WheelStore(Path.of(args[2]), Pip.onPath());
    Extraction extraction = new Extraction(wheel, Path.of(args[3]));
    if (!extraction.isCurrent()) {
      extraction.extract(store.get(wheel));
    }
    if (args.length == 5) {
      Headers headers = new Headers(wheel, Path.of(args[4]));
      if (!headers.isCurrent()) {
        headers.extract(store.get(wheel));
      }
    }
  }
}
