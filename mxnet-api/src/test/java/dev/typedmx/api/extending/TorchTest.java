package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.extending.PluginProject.SOURCES;
import static dev.typedmx.api.extending.PluginProject.variant;

import dev.typedmx.api.OnlyOn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Registers torch.cc's functions in the real library, and judges what TorchUser makes of them. */
@OnlyOn(line = "2.0", because = "Its plugin is written for 2.0's C API, and is traced")
class TorchTest {
  @TempDir static Path folder;
  private static PluginProject project;
  private static Transcript steps;

  @BeforeAll
  static void buildAndRun() throws Exception {
    project = new PluginProject(folder);
    project.compile(
        "-std=c++17",
        "-D_GLIBCXX_USE_CXX11_ABI=0",
        "-DMSHADOW_USE_CBLAS=0",
        "-DMSHADOW_USE_MKL=0",
        "-DMSHADOW_USE_CUDA=0",
        "-DMSHADOW_USE_F16C=0",
        SOURCES + "/torch.cc");
    // The linker needs only the name. At run time it stands for the libmxnet that is loaded.
    project.link("name", "", "-Wl,-soname,libmxnet.so");
    project.link("torch", variant(""), "torch.o", "-Wl,--no-as-needed", "libname.so");
    project.link("clash", variant("_th_mm"), "torch.o", "-Wl,--no-as-needed", "libname.so");
    project.link(
        "abi",
        "#include <string>\nstd::string s(\"a\"); int n = (s += s).size();" + variant(""),
        "torch.o",
        "-D_GLIBCXX_USE_CXX11_ABI=1");
    project.link("luajit", "extern \"C\" int luaJIT_setmode() { return 0; }");
    project.link(
        "operators",
        "extern \"C\" { int _opVersion() { return 11; } int _opRegSize() { return 0; } }");

    // The dumper has no LuaJIT on its path, and the program has.
    project.dump("--plugin=libtorch.so");
    project.generate("TorchUser");
    steps = project.run("TorchUser", Map.of("LD_LIBRARY_PATH", folder.toString()));
  }

  @Test
  void theFacadeSaysHowToLoadItsLibrary() {
    steps.assertThat("not loaded").containsMatch("_th_add_scalar.*MX\\.loadLibrary");
    steps.assertThat("load").isEqualTo("loaded");
  }

  @Test
  void luaJitIsLoadedFirstAndGlobally() {
    steps.assertThat("lua").isEqualTo("present");
  }

  @Test
  void outputsAreAllocatedOrSupplied() {
    steps.assertThat("allocated").isEqualTo("[4.5 2.5 3.5]");
    steps.assertThat("supplied").isEqualTo("true [2. 0. 1.]");
    steps.assertThat("several").isEqualTo("[3. 2. 1.] [1. 2. 0.]");
    steps.assertThat("several supplied").isEqualTo("[1. 2. 3.] [1. 2. 0.]");
  }

  @Test
  void theCountsGiveTheInputsThatAreNotDeclared() {
    steps.assertThat("undeclared").isEqualTo("[[ 7. 10.] [15. 22.]]");
  }

  @Test
  void aFunctionWithoutInputsGetsADeviceAndADtype() {
    steps.assertThat("no inputs").isEqualTo("FLOAT32 [[1. 1. 1.] [1. 1. 1.]]");
    steps.assertThat("dtype").isEqualTo("INT64 [1 1]");
    steps.assertThat("device").isEqualTo("args= ctx=cpu(1) dtype=12 format=n");
  }

  @Test
  void argumentsAreEncodedInOrderAndNamedParametersPassThrough() {
    steps.assertThat("values").isEqualTo("args=,,,-7,2,a b,1,0 format=nnnifsbb k=v,w");
    steps.assertThat("between").isEqualTo("args=,s,,1,2, format=nsniin");
    steps.assertThat("declared").isEqualTo("args=,4,,fast format=nins");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          comma          | IllegalArgument | "a,b": Torch's arguments are split at each comma
          wide integer   | IllegalArgument | integers of 32 bits
          wide real      | IllegalArgument | as floats
          position       | IllegalArgument | positions 0 to 2, not 3
          reserved       | IllegalArgument | format is made from the arguments
          needless dtype | IllegalArgument | gives the dtype of its inputs
          few outputs    | IllegalArgument | output arrays of _th_sort is 2, but this call has 1
          few inputs     | IllegalArgument | input arrays of _th_mm is 2, but this call has 0
          refusal        | MXNet           | _th_mm(float32 (2, 2), float32 (3,)
          kept options   | IllegalState    | has already run
          recorded       | IllegalState    | cannot be recorded
          traced         | IllegalState    | cannot be traced
          new abi        | IO              | -D_GLIBCXX_USE_CXX11_ABI=0
          clash          | IO              | libclash.so has replaced the function _th_mm
          after clash    | IllegalState    | libclash.so has replaced the function _th_mm
          """)
  void aMistakeIsAnExceptionThatNamesIt(String step, String kind, String detail) {
    steps.assertThat(step).startsWith(kind + "Exception: ");
    steps.assertThat(step).contains(detail);
  }

  @Test
  void aRefusedCallLeavesNoArrayBehind() {
    steps.assertThat("leaked").isEqualTo("0");
  }

  @Test
  void operatorsCanStillBeListedAfterwards() {
    // The library is only a shell, which MXNet refuses after its names are checked.
    steps.assertThat("operators too").startsWith("IOException: MXNet refuses");
  }

  @Test
  void theJavadocHasBothCallFormsAndTheParameters() throws IOException {
    String source = project.read("user/Torch.java").replace("&gt;", ">");

    assertThat(source).contains("res = torch.addScalar(x, value)");
    assertThat(source).contains("torch.addScalar(x, value, o -> o.out(res))");
    assertThat(source).contains("torch.sort(x, descending, o -> o.out(List.of(res0, res1)))");
    assertThat(source).contains("value : double, required");
    assertThat(source).contains("What to add to each element.");
  }
}
