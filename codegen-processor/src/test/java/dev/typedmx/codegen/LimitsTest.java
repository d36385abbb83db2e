package dev.typedmx.codegen;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.codegen.compiler.InputFiles;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.TypeString;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is beyond a limit is refused in a heap that could not hold it once parsed. */
final class LimitsTest {
  private static final int LONGEST_STRING = 1 << 16;

  @TempDir Path folder;

  @Test
  void filesBeyondALimitAreRefusedUnderASmallHeap() throws Exception {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx160m",
                "-XX:+UseG1GC",
                "-cp",
                System.getProperty("java.class.path"),
                LimitsTest.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertWithMessage("the JVM ends").that(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertWithMessage("%s", Files.readString(log)).that(process.exitValue()).isEqualTo(0);
  }

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0], "any.json");
    try (RandomAccessFile holes = new RandomAccessFile(file.toFile(), "rw")) {
      holes.setLength(1L << 32);
    }
    assertRefused(file, "over 64 MiB");
    assertRefused(Files.writeString(file, "[".repeat(1_000_000)), "Nesting limit 32");
    assertRefused(
        Files.writeString(file, "[" + "{},".repeat(3_000_000) + "0]"), "over 2000000 values");
    String text = "\\\"".repeat(LONGEST_STRING / 2) + "x";
    assertRefused(
        Files.writeString(file, "{\n\"a\": \"" + text + "\"}"),
        "line 2: is a string of over 65536 bytes");

    for (String piece : List.of("- ", ".. note:: ", "*`", "{'a',", ", optional, default=")) {
      String longest = piece.repeat(LONGEST_STRING / piece.length() - 2) + "end";
      assertThat(RstDocument.parse(longest).toJavadoc(name -> Optional.empty())).contains("end");
      assertThat(TypeString.parse(longest).members()).isEmpty();
    }
  }

  /** Once as the spec, and once as overrides. */
  private static void assertRefused(Path file, String reason) {
    String name = file.getFileName().toString();
    for (ApiRequest request :
        List.of(
            new ApiRequest(name, List.of(), "cafe", "Kitchen"),
            new ApiRequest("absent.json", List.of(name), "cafe", "Kitchen"))) {
      Report report = new Report();
      assertThat(ApiReader.read(request, new InputFiles(file.getParent(), null), report)).isEmpty();
      assertThat(String.join("\n", report.messages())).contains(reason);
    }
  }
}
