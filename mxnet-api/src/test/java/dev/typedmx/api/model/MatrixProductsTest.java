package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.NDArray;
import dev.typedmx.api.Model;
import dev.typedmx.internal.api.graph.Contraction;
import dev.typedmx.internal.api.graph.GraphWriter;
import dev.typedmx.internal.api.lowering.MatrixProducts;
import dev.typedmx.internal.symbol.Graph;
import dev.typedmx.internal.symbol.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A model multiplies with other kernels than its graph names, which must give the same. */
final class MatrixProductsTest extends ModelFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "bqhd,bkhd->bhqk; true",
        "bhqk, bkhd -> bqhd; true",
        "...qd,...kd->...qk; true",
        "...dq,...dk->...kq; true",
        "btd,dhk->bthk; true",
        "bthk,khd->dbt; true",
        "ij,j->i; true",
        "bij,bij->bi; false",
        "bij,bjk->bk; false",
        "bii,bik->bik; false",
        "i,j->ij; false",
        "ij,jk; false"
      })
  void anEinsumIsAsItsOwnKernel(String formula, boolean rewritten) throws IOException {
    assertThat(Contraction.of(node(formula)).isPresent()).isEqualTo(rewritten);
    assertPredicts(formula);
  }

  @Test
  void anyOrderOfAxesIsAsItsOwnKernel() throws IOException {
    Random random = new Random(3);
    for (int i = 0; i < 24; i++) {
      String stack = "ab".substring(0, i % 3);
      assertPredicts(
          "%s,%s->%s"
              .formatted(
                  shuffled(stack + "ij", random),
                  shuffled(stack + "jk", random),
                  shuffled(stack + "ik", random)));
    }
  }

  @Test
  void anOperandThatBroadcastsIsAsItsOwnKernel() throws IOException {
    Model model = einsum("bij,bjk->bik");
    for (long stack : new long[] {3, 1, 3}) {
      NDArray a = noise(3, 2, 4);
      NDArray b = noise(stack, 4, 5);
      assertPredicts("a stack of " + stack, model, a, b, mx.np().matmul(a, b));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"(0,1,3,2)", "(1,0,3,2)", "(0,1,2,3)", "swapped"})
  void aTransposedOperandIsReadInPlace(String axes) throws IOException {
    boolean swapped = axes.equals("swapped");
    String op = swapped ? "SwapAxis" : "_npi_transpose";
    Map<String, String> given = swapped ? Map.of("dim1", "-2", "dim2", "-1") : Map.of("axes", axes);
    String[] attributes =
        swapped ? new String[] {"dim1", "-2", "dim2", "-1"} : new String[] {"axes", axes};
    Symbol net = new Symbol().op(op, "t", "b", attributes).op("_npi_matmul", "p", "a t");
    NDArray a = noise(2, 2, 3, 4);
    NDArray b = noise(2, 2, 4, 4);
    NDArray expected = mx.np().matmul(a, mx.invoke(op, List.of(b), given).get(0));

    assertPredicts(axes, load(net.json("p"), Map.of()), a, b, expected);
  }

  @Test
  void manyLengthsInTurnKeepTheirAnswers() throws IOException {
    Model model = einsum("bqd,bkd->bqk");
    for (int i = 0; i < 12 * 10; i++) {
      NDArray x = noise(2, 1 + i % 10, 4);
      assertNear(
          model.predict(mx, Map.of("a", x, "b", x)).get(0).toFloatArray(),
          mx.np().matmul(x, mx.np().swapaxes(x, 1, 2)).toFloatArray());
    }
  }

  private void assertPredicts(String formula) throws IOException {
    String[] terms = formula.replace(" ", "").replace("...", "yz").split("->|,", -1);
    NDArray a = noise(extents(terms[0]));
    NDArray b = noise(extents(terms[1]));
    NDArray expected = mx.np().einsum(formula, List.of(a, b));
    assertPredicts(formula, einsum(formula), a, b, expected);
    // A model would hide a rewriting that fails, by going call by call.
    Node rewritten = MatrixProducts.of(node(formula));
    if (Contraction.of(node(formula)).isPresent()) {
      String json = GraphWriter.json(new Graph(rewritten.outputs()));
      assertThat(json).doesNotContain("einsum");
      assertPredicts(formula, load(json, Map.of()), a, b, expected);
    }
  }

  private static Node node(String formula) {
    return Node.call(
        "_npi_einsum",
        "e",
        Map.of("subscripts", formula),
        Node.variable("a", Map.of()).output(),
        Node.variable("b", Map.of()).output());
  }

  private void assertPredicts(String what, Model model, NDArray a, NDArray b, NDArray expected) {
    for (int i = 0; i < 4; i++) {
      NDArray found = model.predict(mx, Map.of("a", a, "b", b)).get(0);
      assertWithMessage(what).that(found.shape()).isEqualTo(expected.shape());
      assertNear(found.toFloatArray(), expected.toFloatArray());
    }
  }

  private Model einsum(String formula) throws IOException {
    Symbol net = new Symbol().op("_npi_einsum", "e", "a b", "subscripts", formula, "num_args", "2");
    return load(net.json("e"), Map.of());
  }

  private static long[] extents(String term) {
    return term.chars().mapToLong(letter -> 1 + letter % 5).toArray();
  }

  private static String shuffled(String term, Random random) {
    List<String> letters = new ArrayList<>(term.chars().mapToObj(Character::toString).toList());
    Collections.shuffle(letters, random);
    return String.join("", letters);
  }
}
