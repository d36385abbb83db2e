package dev.typedmx.wheel;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A wheel that carries native libraries.
 *
 * @param line MXNet's release line, or {@code vips} for the picture decoder, from its makers
 * @param tag Python's name for the platform
 */
record Wheel(String line, String platform, String version, String tag, String sha256) {
  private static final String VIPS = "vips";
  private static final List<Wheel> PINNED =
      List.of(
          new Wheel(
              "2.0",
              "linux-x86_64",
              "2.0.0b1",
              "manylinux2014_x86_64",
              "d2051cf48c5af66831b85c6e360fde42d80f6b14f31974873101c362edb3b77c"),
          new Wheel(
              "1.9",
              "linux-x86_64",
              "1.9.1",
              "manylinux2014_x86_64",
              "65d5dac162c87a14d138d888b54494d515036d9047ae804ff51f770bd02197a6"),
          new Wheel(
              "1.9",
              "linux-aarch64",
              "1.9.1",
              "manylinux2014_aarch64",
              "5e51a0c05d99f8f1b3b5e7c02170be57af2e6edb3ad9af2cb9551ace3e22942c"),
          new Wheel(
              "2.0",
              "macos-x86_64",
              "2.0.0b1",
              "macosx_10_13_x86_64",
              "a5d44704e43f15cc3d5cc363dcd998b05f6c69ff57ed9891568a217b68cef237"),
          new Wheel(
              "1.9",
              "macos-x86_64",
              "1.9.1",
              "macosx_10_13_x86_64",
              "73c045f65ad05fe9ca3c4202e10471703b57231f8ac8b05d973ec2ab362178fb"),
          new Wheel(
              VIPS,
              "linux-x86_64",
              "8.18.7",
              "manylinux_2_28_x86_64",
              "312046c567abd89ce577ccb0dda8c8cbd9f37d520d5246290cdf8e114e91fbfc"),
          new Wheel(
              VIPS,
              "linux-aarch64",
              "8.18.7",
              "manylinux_2_28_aarch64",
              "a30a8b22b21e3063648b11796e75845c8e1cc71b2fb22c5fb1b2dc5ac4ed723d"));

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
                PINNED.stream()
                    .filter(w -> !w.isVips())
                    .map(w -> w.line + " on " + w.platform)
                    .collect(joining(", "))));
  }

  String requirement() {
    return (isVips() ? "pyvips-binary==" : "mxnet==") + version;
  }

  String fileName() {
    return (isVips() ? "pyvips_binary-%s-cp37-abi3-%s.whl" : "mxnet-%s-py3-none-%s.whl")
        .formatted(version, tag);
  }

  /** Matches the entries that are libraries. Its groups make up a name, less any hash. */
  Pattern libraries() {
    return Pattern.compile(
        isVips()
            ? "pyvips_binary\\.libs/(libvips)-\\w+(\\.so)[.\\d]*"
            : "mxnet/(lib[\\w.-]+)(\\.(?:so[.\\d]*|dylib))");
  }

  private boolean isVips() {
    return line.equals(VIPS);
  }
}
