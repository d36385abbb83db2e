package dev.typedmx.codegen.symbol;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ModelNamesTest {
  @TempDir Path folder;
  private Export net;

  @BeforeEach
  void start() {
    net = new Export(folder);
  }

  @ParameterizedTest
  @CsvSource({
    "im_info, imInfo",
    "input:0, input0",
    "class, class_",
    "mx, mx_",
    "hash_code, hashCode_",
    "3d, _3d",
    "données, donnees",
    "画像, input",
    "'', input"
  })
  void anyNameMakesParameter(String variable, String parameter) throws IOException {
    assertThat(net.sumOf(variable).parameterNames()).containsExactly(parameter);
  }

  @Test
  void namesThatClashGetTheirPositions() throws IOException {
    assertThat(net.sumOf("a_b", "c", "a.b").parameterNames())
        .containsExactly("aB_0", "c", "aB_2")
        .inOrder();
  }

  @Test
  void chosenNameWinsOverDerivedOne() throws IOException {
    assertThat(net.sumOf("x", "y", "z").inputs("x", "x = y", "x_0 = z").parameterNames())
        .containsExactly("x_0_", "x", "x_0")
        .inOrder();
  }

  @Test
  void outputsAreNamedAfterTheirNodes() throws IOException {
    int data = net.variable("data");
    int split = net.node("split", "parts", data);
    int box = net.node("relu", "box_pred", data);
    net.head(split, 0).head(split, 1).head(box, 0).head(data, 0).head(split, 0);

    assertThat(net.componentNames())
        .containsExactly("parts_0", "parts_1", "boxPred", "data", "parts_4")
        .inOrder();
    assertThat(net.outputs("a", "b", "c", "d", "e").componentNames())
        .containsExactly("a", "b", "c", "d", "e")
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource({
    "class, is reserved",
    "toString, is reserved",
    "Scores, no name for a variable",
    "top 5, no name for a variable",
    "first, appears twice"
  })
  void badChosenNameIsAnError(String name, String fault) throws IOException {
    net.sumOf("x").sumOf("y").outputs("first", name);

    assertThat(net.errors()).hasSize(1);
    assertThat(net.errors().get(0)).contains("@GenerateModel, outputs: ");
    assertThat(net.errors().get(0)).contains(fault);
  }

  @Test
  void wrongNumberOfOutputNamesListsTheNodes() throws IOException {
    assertThat(net.sumOf("x").outputs("a", "b").errors().toString())
        .contains("is [a, b]. Fix: write one name for each of [sum]");
  }

  @ParameterizedTest
  @CsvSource({
    "0, _output, true",
    "0, _output0, true",
    "0, _context_vec, true",
    "0, _output1, false",
    "0, _relu_output, false",
    "0, 0_output, false",
    "1, _output1, true",
    "1, _mean, true",
    "1, _min_output, true",
    "1, _output, false",
    "1, _relu_output1, false",
    "1, _output10, false"
  })
  void suffixTellsOutputsApart(int index, String suffix, boolean fits) throws IOException {
    net.head(net.node("split", "parts", net.variable("data")), index);

    assertThat(suffix.matches(net.read().outputs().get(0).suffix())).isEqualTo(fits);
  }
}
