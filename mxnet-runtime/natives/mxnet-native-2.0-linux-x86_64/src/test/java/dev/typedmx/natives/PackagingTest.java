package dev.typedmx.natives;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Native;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.natives.mxnet20.linux.amd64.Bundle;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingTest {
  private static final String MAIN = PrintVersion.class.getName();

  @TempDir static Path cache;

  static final class PrintVersion {
    public static void main(String[] args) {
      System.out.print(Libmxnet.version());
    }
  }

  @Test
  void theBundleIsFoundOnTheClassPath() throws Exception {
    String path = path(PrintVersion.class, Libmxnet.class, Native.class, Bundle.class);

    assertThat(java("-cp", path, MAIN)).isEqualTo("2.0.0");
  }

  @Test
  void theBundleIsFoundOnTheModulePathWithoutBeingRequired(@TempDir Path empty) throws Exception {
    assertThat(
            java(
                "-Dmxnet.cache=" + empty,
                "--module-path=" + path(Libmxnet.class, Native.class, Bundle.class),
                "--add-modules=dev.typedmx.runtime",
                "--add-exports=dev.typedmx.runtime/dev.typedmx.internal.c=ALL-UNNAMED",
                "--enable-native-access=com.sun.jna",
                "-cp",
                path(PrintVersion.class),
                MAIN))
        .isEqualTo("2.0.0");
  }

  @Test
  void withoutTheBundleTheErrorNamesThisArtifact() throws Exception {
    assertThat(java("-cp", path(PrintVersion.class, Libmxnet.class, Native.class), MAIN))
        .contains("Add the dependency dev.typedmx:mxnet-native-2.0-linux-x86_64");
  }

  @Test
  void theLicenceIsCarriedAndTheNoticeCoversEachFile() throws Exception {
    Path meta = Path.of(path(Bundle.class), "META-INF");
    String notice = Files.readString(meta.resolve("NOTICE"));
    List<String> index =
        new String(new Bundle().open("index.txt").readAllBytes(), UTF_8).lines().toList();

    assertThat(Files.readString(meta.resolve("LICENSE"))).contains("Apache License");
    assertThat(notice).contains(index.get(0).split(" ", -1)[1]);
    for (String line : index.subList(1, index.size())) {
      assertThat(notice).contains("\n" + line.split(" ", -1)[2] + "\n---");
    }
  }

  private static String path(Class<?>... types) throws Exception {
    List<String> entries = new ArrayList<>();
    for (Class<?> type : types) {
      entries.add(
          Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    return String.join(File.pathSeparator, entries);
  }

  /** Returns all that a child JVM prints. */
  private static String java(String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-Dmxnet.cache=" + cache));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // The launcher announces these on stderr.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return new String(builder.start().getInputStream().readAllBytes(), UTF_8);
  }
}
