package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static com.google.testing.compile.Compiler.javac;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.codegen.symbol.ModelProcessor;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generates a model's class, compiles a user's statements against it, and runs them. */
final class GeneratedModelTest {
  /** Gives (data0 - data1) * scale_weight as a regression, then that product's second half. */
  private static final String GRAPH =
      """
      {"nodes": [
        {"op": "null", "name": "data1", "inputs": []},
        {"op": "null", "name": "data0", "inputs": []},
        {"op": "elemwise_sub", "name": "gap", "inputs": [[1, 0, 0], [0, 0, 0]]},
        {"op": "null", "name": "scale_weight", "inputs": []},
        {"op": "broadcast_mul", "name": "scaled", "inputs": [[2, 0, 0], [3, 0, 0]]},
        {"op": "null", "name": "fit_label", "inputs": []},
        {"op": "LinearRegressionOutput", "name": "fit", "inputs": [[4, 0, 0], [5, 0, 0]]},
        {"op": "SliceChannel", "name": "half", "attrs": {"num_outputs": "2"}, "inputs": [[4, 0, 0]]}],
       "arg_nodes": [0, 1, 3, 5], "heads": [[6, 0, 0], [7, 1, 0]],
       "attrs": {"mxnet_version": ["int", 10500]}}
      """;

  private static final String USER =
      """
      import dev.typedmx.*;
      import dev.typedmx.api.*;
      import java.io.*;
      import java.nio.file.*;
      import java.util.*;

      @GenerateModel(symbol = "net-symbol.json", name = "Net")
      final class Use {
        static Object run(MX mx, Path symbol, Path params) throws Exception {
          NDArray a = mx.array(new float[] {5, 7}, Shape.of(1, 2));
          NDArray b = mx.array(new float[] {1, 2}, Shape.of(1, 2));
          %s
        }

        static byte[] write(Object value) throws IOException {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          new ObjectOutputStream(bytes).writeObject(value);
          return bytes.toByteArray();
        }

        static Net read(byte[] bytes) throws Exception {
          return (Net) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
        }
      }
      """;

  @TempDir Path folder;
  private final MX mx = MX.open();
  private Path symbol;
  private Path params;

  @BeforeEach
  void export() throws IOException {
    symbol = Files.writeString(folder.resolve("net-symbol.json"), GRAPH);
    params = folder.resolve("net-0000.params");
    mx.save(params, Map.of("arg:scale_weight", mx.array(new float[] {10, 100}, Shape.of(1, 2))));
  }

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Net.load(mx, symbol, params)
          Net.load(mx, new ByteArrayInputStream(Files.readAllBytes(symbol)), new ByteArrayInputStream(Files.readAllBytes(params)))
          Net.of(mx.loadModel(symbol, params))
          read(write(Net.load(mx, symbol, params)))
          """)
  void inputsAndOutputsKeepTheirNames(String source) throws Throwable {
    String use =
        "try (Net net = %s) { Net.Outputs out = net.predict(mx, a, b); return out.fit() + \" \" + out.half(); }";

    assertThat(run(compile(use.formatted(source)))).isEqualTo("[[ 40. 500.]] [[500.]]");
  }

  @Test
  void forwardIsRecorded() throws Throwable {
    Compilation compilation =
        compile(
            """
            Net net = Net.load(mx, symbol, params);
            b.attachGrad();
            try (MX tape = mx.recording()) {
              net.forward(tape, a, b).fit().backward();
            }
            return b.grad();
            """);

    assertThat(((NDArray) run(compilation)).toFloatArray())
        .usingExactEquality()
        .containsExactly(new float[] {-10, -100})
        .inOrder();
  }

  @Test
  void closeClosesTheModel() {
    Compilation compilation =
        compile(
            "Net net = Net.load(mx, symbol, params); net.close(); net.close(); return net.predict(mx, a, b);");

    assertThrows(IllegalStateException.class, () -> run(compilation));
  }

  @Test
  void nullInputIsNamed() {
    Compilation compilation = compile("return Net.load(mx, symbol, params).predict(mx, a, null);");

    assertThat(assertThrows(NullPointerException.class, () -> run(compilation)))
        .hasMessageThat()
        .isEqualTo("data1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict(mx, a)             | cannot be applied
          predict(mx, a, b, a)       | cannot be applied
          predict(mx, a, 2.0)        | incompatible types
          predict(mx, a, b).scores() | cannot find symbol
          """)
  void wrongCallDoesNotCompile(String call, String error) {
    assertThat(compile("return Net.load(mx, symbol, params)." + call + ";"))
        .hadErrorContaining(error);
  }

  @Test
  void otherGraphIsRefusedAndFreed() throws IOException {
    Compilation compilation = compile("return Net.load(mx, symbol, params);");
    Map<String, String> messages =
        Map.of(
            GRAPH.replace("data1", "mask"),
                "for the inputs [data0, data1], but this model has [data0, mask]",
            GRAPH.replace("[7, 1, 0]", "[7, 0, 0]"),
                "but this model has [fit_output, half_output0]",
            GRAPH.replace("\"half\"", "\"half_relu\""), "[fit_output, half_relu_output1]",
            GRAPH.replace(", [7, 1, 0]", ""),
                "for the outputs of [fit, half], but this model has [fit_output]");

    for (Map.Entry<String, String> other : messages.entrySet()) {
      Files.writeString(symbol, other.getKey());
      long handles = MX.liveHandles();
      IOException refusal = assertThrows(IOException.class, () -> run(compilation));
      assertThat(refusal).hasMessageThat().contains(other.getValue());
      // The statements' own two arrays. The collector may free those of other tests meanwhile.
      assertThat(MX.liveHandles()).isAtMost(handles + 2);
    }
  }

  @Test
  void modelWrittenForAnotherGraphIsNotReadBack() throws Throwable {
    byte[] written = (byte[]) run(compile("return write(Net.load(mx, symbol, params));"));
    Files.write(params, written);
    Files.writeString(symbol, GRAPH.replace("data1", "mask"));
    Compilation regenerated = compile("return read(Files.readAllBytes(params));");

    assertThrows(InvalidObjectException.class, () -> run(regenerated));
  }

  @Test
  @OnlyOn(line = "2.0", because = "1.9.1 cannot trace")
  void tracedModelNeedsNoListOfInputs() throws Throwable {
    run(
        compile(
            """
            mx.trace(
                    Map.of("x", b),
                    Map.of("w1", mx.array(new float[] {10, 100}, Shape.of(1, 2))),
                    (m, named) -> List.of(m.np().multiply(named.get("x"), named.get("w1"))))
                .export(symbol.resolveSibling("net"), 0);
            return null;
            """));

    Object outputs = run(compile("return Net.load(mx, symbol, params).predict(mx, a);"));

    assertThat(outputs.toString()).contains("[[ 50. 700.]]");
  }

  /** The graph reads x and another variable, for which an array is saved unless it is an input. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mask        | elemwise_mul  | x mask |
          fc_weight   | elemwise_mul  | x      |
          w           | elemwise_mul  | x      | "__init__": "one"
          w           | elemwise_mul  | x      | "__constant__": "1"
          data        | elemwise_mul  | x data | "__lr_mult__": "1"
          data        | elemwise_mul  | x      | "__lr_mult__": "1", "__wd_mult__": "1", "__shape__": "(1, 2)"
          bias        | elemwise_mul  | x bias | "__traced__": "1", "__shape__": "(1, 2)"
          target      | SoftmaxOutput | x      |
          target      | Softmax       | x      |
          """)
  void theClassAndTheModelHaveTheSameInputs(String name, String op, String inputs, String notes)
      throws Throwable {
    Files.writeString(
        symbol,
        """
        {"nodes": [
          {"op": "null", "name": "x", "inputs": []},
          {"op": "null", "name": "%s", "attrs": {%s}, "inputs": []},
          {"op": "%s", "name": "y", "inputs": [[0, 0, 0], [1, 0, 0]]}], "heads": [[2, 0, 0]]}
        """
            .formatted(name, notes == null ? "" : notes, op),
        StandardCharsets.UTF_16);
    mx.save(params, Map.of(inputs.equals("x") ? name : "unused", mx.np().ones(Shape.of(1, 2))));

    // Loading fails if the two differ.
    Object found = run(compile("return Net.load(mx, symbol, params).model().inputNames();"));

    assertThat(found).isEqualTo(List.of(inputs.split(" ", -1)));
  }

  private Compilation compile(String statements) {
    return javac()
        .withProcessors(new ModelProcessor())
        .withOptions(
            "-Atypedmx.dir=" + folder, "-Xlint:all,-path", "-Xdoclint:all/protected", "-Werror")
        .compile(JavaFileObjects.forSourceString("Use", USER.formatted(statements)));
  }

  private Object run(Compilation compilation) throws Throwable {
    assertThat(compilation).succeededWithoutWarnings();
    Path classes = Files.createTempDirectory(folder, "classes");
    for (JavaFileObject file : compilation.generatedFiles()) {
      try (InputStream in = file.openInputStream()) {
        Files.copy(in, classes.resolve(Path.of(file.getName()).getFileName()));
      }
    }
    URL[] path = {classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      var method =
          loader.loadClass("Use").getDeclaredMethod("run", MX.class, Path.class, Path.class);
      method.setAccessible(true);
      return method.invoke(null, mx, symbol, params);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
