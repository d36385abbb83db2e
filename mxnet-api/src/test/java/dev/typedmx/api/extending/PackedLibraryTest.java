package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.extending.PluginProject.SOURCES;
import static dev.typedmx.api.extending.PluginProject.variant;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.ffi.PackedFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnlyOn(
    line = "2.0",
    because = "1.9.1 was built with GCC 4.8, and cannot call a newer compiler's std::function")
class PackedLibraryTest {
  @Test
  void aLibraryOfOnlyPackedFunctionsLoadsUnlessANameIsTaken(@TempDir Path folder) throws Exception {
    PluginProject project = new PluginProject(folder);
    project.compile(
        "-std=c++17",
        "-D_GLIBCXX_USE_CXX11_ABI=0",
        "-DMSHADOW_USE_CBLAS=0",
        "-DMSHADOW_USE_MKL=0",
        "-DMSHADOW_USE_CUDA=0",
        "-DMSHADOW_USE_F16C=0",
        SOURCES + "/packed.cc");
    project.link("name", "", "-Wl,-soname,libmxnet.so");
    String[] parts = {"packed.o", "-Wl,--no-as-needed", "libname.so"};
    project.link("good", variant("my.twice"), parts);
    project.link("rebuilt", variant("my.twice") + "int other;", parts);
    project.link("echo", variant("_echo"), parts);

    assertThat(ChildJvm.run(folder, Map.of(), User.class.getName())).isEmpty();
  }

  static final class User {
    public static void main(String[] args) throws IOException {
      MX.loadLibrary(Path.of("libgood.so"));
      assertRefused("librebuilt.so", "my.twice");
      assertRefused("libecho.so", "_echo");
      try (MX mx = MX.open()) {
        assertThat(PackedFunction.get("my.twice").call(mx, 21)).isEqualTo(42L);
        assertThat(PackedFunction.get("_echo").call(mx, 21)).isEqualTo(21L);
      }
    }

    private static void assertRefused(String library, String name) {
      assertThat(assertThrows(IOException.class, () -> MX.loadLibrary(Path.of(library))))
          .hasMessageThat()
          .contains("packed function " + name + ", which exists already");
    }
  }
}
