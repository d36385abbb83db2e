package dev.typedmx.api.rules;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Where a call takes away the last axis, some classic operators leave one and others none. */
class LastAxisTest {
  /** An operator, then the shapes of its inputs and its parameters. */
  private static final String CALLS =
      """
      SliceChannel 4 num_outputs=4 axis=0 squeeze_axis=true
      _split_v2 4 sections=4 indices=() axis=0 squeeze_axis=true
      squeeze 1,1
      squeeze 1 axis=0
      sum 3 axis=0
      sum 2,3 axis=(0,1)
      sum 2,3 axis=(0,1) exclude=true
      max 3 axis=0
      norm 3 axis=0
      norm 2,3 axis=(0,1)
      moments 3 axes=(0,)
      argmax 3 axis=0
      argmin 3 axis=0
      argmax 2,3 keepdims=true
      pick 3 1 axis=0
      pick 3 1 axis=0 keepdims=true
      dot 3 3
      dot 3 3,2
      dot 2,3 3
      gather_nd 3 1,1
      _ravel_multi_index 2 shape=(3,3)
      _linalg_sumlogdiag 2,2
      _linalg_det 2,2
      _contrib_bipartite_matching 2,2 threshold=0
      _npi_trace 2,2
      _npi_squeeze 1
      _npi_matmul 3 3
      """;

  @Test
  void eachRuleKnowsWhich() {
    Proof proof = new Proof();
    for (String line : CALLS.lines().toList()) {
      List<String> words = List.of(line.split(" ", -1));
      try (MX mx = MX.open()) {
        List<NDArray> inputs = new ArrayList<>();
        Map<String, String> texts = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
          String[] pair = word.split("=", -1);
          if (pair.length == 2) {
            texts.put(pair[0], pair[1]);
          } else {
            inputs.add(
                mx.np()
                    .ones(
                        Shape.of(
                            Stream.of(word.split(",", -1)).mapToLong(Long::parseLong).toArray())));
          }
        }
        proof.add(ShapeRulesTest.invoke(mx, words.get(0), texts, inputs.toArray(NDArray[]::new)));
      }
    }
    proof.assertSound("calls that take the last axis", 80);
  }
}
