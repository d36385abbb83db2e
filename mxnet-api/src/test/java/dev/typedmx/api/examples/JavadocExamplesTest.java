package dev.typedmx.api.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typedmx.api.ApiModel.API;

import dev.typedmx.api.TestedLine;
import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the example of every generated method. To record what they print, run this with
 * {@code -Dtypedmx.update=true}, on the newest line first.
 */
class JavadocExamplesTest {
  private static final double SHARE = 0.95;
  private static final String HOW_TO_ADD =
      """
      Add an entry to a file in mxnet-api/overrides/examples, with one call for each overload:
        {"methods": ["np.sum"], "why": "Adds up each row.",
         "given": ["float32[n, m] a = mx.array(new float[][] {{1, 2}, {3, 4}})"],
         "calls": ["a, o -> o.axis(1)"]}
      Then run this test with -Dtypedmx.update=true, on 2.0 and then on 1.9""";

  private static Batch batch;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    batch = new Batch(API.examples(), folder);
    assertWithMessage(String.join("\n", batch.complaints()))
        .that(batch.complaints().size())
        .isEqualTo(0);
  }

  @AfterAll
  static void close() throws IOException {
    batch.close();
  }

  /** An overload counts only if javac resolves a call in its example to that overload. */
  @Test
  void nearlyEveryOverloadHasAnExampleThatCallsIt() {
    List<String> lacking = new ArrayList<>();
    int all = 0;
    for (Namespace namespace : API.namespaces()) {
      for (Method method : namespace.methods()) {
        all++;
        String signature = method.id().substring(method.route().length());
        if (API.examples().containsKey(method.id())) {
          assertWithMessage("What the example of %s calls", method.id())
              .that(batch.calledBy(method.id()))
              .contains(namespace.type() + "." + method.name() + signature);
        } else {
          lacking.add(method.id());
        }
      }
    }
    assertWithMessage("%s\nThe share of methods with an example, without %s", HOW_TO_ADD, lacking)
        .that(1 - (double) lacking.size() / all)
        .isAtLeast(SHARE);
  }

  @Test
  void eachPrintsWhatItsCommentShows() throws IOException {
    Map<String, List<String>> outputs = new TreeMap<>();
    List<String> faults = new ArrayList<>();
    boolean update = Boolean.getBoolean("typedmx.update");
    for (Map.Entry<String, Example> example : new TreeMap<>(API.examples()).entrySet()) {
      String id = example.getKey();
      List<String> shown = example.getValue().printed();
      try {
        List<String> output = batch.run(id);
        outputs.put(id, output);
        if (output.isEmpty() || output.toString().matches("(?s).*<(failed|closed) array.*")) {
          faults.add(id + " prints " + output + ", which is no result");
        } else if (!update && !Printouts.agree(shown, output)) {
          faults.add(id + " prints " + output + ", but shows " + shown);
        }
      } catch (Throwable e) {
        faults.add(id + " throws " + e);
      }
    }
    if (update) {
      Printouts.store(outputs);
    }

    assertWithMessage("%s\n-Dtypedmx.update=true records new output", String.join("\n", faults))
        .that(faults.size())
        .isEqualTo(0);
    assertWithMessage("Recorded for no example; -Dtypedmx.update=true removes them")
        .that(
            Printouts.read(Printouts.FILE).keySet().stream()
                .filter(id -> !outputs.containsKey(id))
                .toList())
        .isEmpty();
  }

  @Test
  void theSourcesShowAnExampleWithItsOutputAndTypes() throws IOException {
    Path source = TestedLine.TARGET.resolve("generated-sources/annotations/dev/typedmx/api/ops");
    String text = Files.readString(source.resolve("Np.java")).replace("\n   * ", "\n");
    int end = text.indexOf("public NDArray sum(NDArray a)");
    String comment = text.substring(text.lastIndexOf("/**", end), end);

    assertThat(comment)
        .contains("System.out.println(mx.np().sum(a, o -> o.axis(1)));\n// [ 6. 15.]\n");
    assertThat(comment).contains("<code>a</code> is <code>float32[n, m]</code>");
    assertThat(comment).contains("o.axis(1))</code> gives <code>float32[n]</code>");
  }

  @Test
  void theDtypeIsThatOfTheArrayThatDecidesIt() {
    assertThat(API.examples().get("np().where(NDArray, NDArray, NDArray)").dtypes())
        .contains("The result has the dtype of ``x``.");
    assertThat(API.examples().get("nd().pick(NDArray, NDArray)").dtypes())
        .contains("The result has the dtype of ``data``.");
    assertThat(API.examples().get("np().isnan(NDArray)").dtypes()).contains("The result is bool.");
  }

  @Test
  void onlyTheLastDigitsOfRealsMayDiffer() {
    List<String> shown = List.of("[0.5 0.  2. ]", "[3 True]");

    assertThat(Printouts.agree(shown, List.of("[4.999999e-01 -1.e-08 2.0]", "[3 True]"))).isTrue();
    for (String wrong : List.of("[0.501 0. 2.]", "[0.5 0. 2]", "[[0.5 0. 2.]]", "[0.5 nan 2.]")) {
      assertWithMessage(wrong).that(Printouts.agree(shown, List.of(wrong, "[3 True]"))).isFalse();
    }
    assertThat(Printouts.agree(shown, shown.subList(0, 1))).isFalse();
  }
}
