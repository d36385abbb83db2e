package dev.typedmx.wheel;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;

/** One of Apache's wheels; {@code tag} is Python's name for the platform. */
record Wheel(String line, String platform, String version, String tag, String sha256) {
  private static final List<Wheel> PINNED =
      List.of(
          new Wheel(
              "2.0",
              "linux-x86_64",
              "2.0.0b1",
              "manylinux2014_x86_64",
              "d2051cf48c5af66831b85c6e360fde42d80f6b14f31974873101c362edb3b77c"));

  static Wheel pinned(String line, String platform) throws IOException {
    for (Wheel wheel : PINNED) {
      if (wheel.line.equals(line) && wheel.platform.equals(platform)) {
        return wheel;
      }
    }
    throw new IOException(
        ("MXNet %s on %s is not supported: wheels are pinned for %s. Build for one of those, and"
                + " pass -Dmxnet.library=PATH to run with a libmxnet of your own.")
            .formatted(
                line,
                platform,
                PINNED.stream().map(w -> w.line + " on " + w.platform).collect(joining(", "))));
  }

  String fileName() {
    return "mxnet-" + version + "-py3-none-" + tag + ".whl";
  }
}
