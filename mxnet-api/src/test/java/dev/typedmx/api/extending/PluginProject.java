package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.TestedLine;
import dev.typedmx.codegen.ApiProcessor;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A folder in which a library is compiled, dumped, given a facade and called, as a user would. */
record PluginProject(Path folder) {
  /** The build of the natives leaves the pinned wheel's headers here. */
  static final Path WHEEL =
      Path.of(
              "../mxnet-runtime/natives/mxnet-native-"
                  + TestedLine.NAME
                  + "-linux-x86_64/target/headers")
          .toAbsolutePath();

  static final Path SOURCES = Path.of("src/test/cpp").toAbsolutePath();
  static final Path RESOURCES = Path.of("src/test/resources/extending").toAbsolutePath();

  /** Makes an object file of each source among the arguments. */
  void compile(String... arguments) throws IOException, InterruptedException {
    gxx("", List.of("-c", "-I" + WHEEL.resolve("include")), arguments);
  }

  /** Makes {@code libNAME.so} of a few lines of C++, and whatever the arguments add. */
  void link(String name, String code, String... arguments)
      throws IOException, InterruptedException {
    gxx(code, List.of("-shared", "-o", "lib" + name + ".so", "-xc++", "-", "-xnone"), arguments);
  }

  static String variant(String text) {
    return "extern \"C\" const char variant[] = \"" + text + "\";";
  }

  void dump(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("dev.typedmx.dumper.Main", "-o", "spec.json"));
    command.addAll(List.of(arguments));
    assertWithMessage("the dumper's output")
        .that(ChildJvm.run(folder, Map.of(), command.toArray(String[]::new)))
        .isEmpty();
  }

  /** Compiles one of the resources with the processor, with every warning as an error. */
  void generate(String className) throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StringWriter messages = new StringWriter();
    List<String> options =
        List.of(
            "-d",
            folder.toString(),
            "-Atypedmx.dir=" + folder,
            "-Xlint:all,-processing,-path,-try",
            "-Xdoclint:all/protected",
            "-Werror");
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
      var source = files.getJavaFileObjects(RESOURCES.resolve(className + ".java"));
      JavaCompiler.CompilationTask task =
          javac.getTask(messages, files, null, options, null, source);
      task.setProcessors(List.of(new ApiProcessor()));
      boolean compiled = task.call();
      assertWithMessage("%s", messages).that(compiled).isTrue();
    }
  }

  Transcript run(String className, Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("user." + className));
    command.addAll(List.of(arguments));
    return new Transcript(ChildJvm.run(folder, environment, command.toArray(String[]::new)));
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  private void gxx(String input, List<String> first, String... rest)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("g++", "-w", "-fPIC"));
    command.addAll(first);
    command.addAll(List.of(rest));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    try (var in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertWithMessage("%s: %s", command, output).that(process.waitFor()).isEqualTo(0);
  }
}
