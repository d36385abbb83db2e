package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.RealFiles.FILES;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Model;
import dev.typedmx.api.RealFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Models that other people exported, which the repository does not hold. */
final class RealModelsTest extends ModelFixture {
  @BeforeEach
  void needsTheFiles() {
    RealFiles.assumePresent();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "digits/digits-symbol.json",
        "gluon-mlp/model.json",
        "mobileface/v3-symbol.json",
        "regression/model-symbol.json"
      })
  void aModelGivesWhatPythonDoesFromItsFirstRunToItsFastest(String name) throws IOException {
    JsonObject expected = expected(name);
    Model model =
        mx.loadModel(FILES.resolve(name), FILES.resolve(expected.get("params").getAsString()));
    for (int i = 0; i < WARM; i++) {
      check(model, expected, 1e-4);
    }
  }

  @Test
  void theRegressionModelNeedsNoLabel() throws IOException {
    try (InputStream symbol = Files.newInputStream(FILES.resolve("regression/model-symbol.json"));
        InputStream arrays = Files.newInputStream(FILES.resolve("regression/model-0000.params"))) {
      assertNear(predict(mx.loadModel(symbol, arrays), row(1, 2)), 4.999992f);
    }
  }

  @Tag("python")
  @ParameterizedTest
  @ValueSource(strings = {"save_000800.json", "se_resnext101_32x4d-symbol.json"})
  void aGraphGivesWhatPythonDoes(String name) throws Exception {
    checkGraph(name, 1);
  }

  @Tag("python")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "mlp",
        "squeezenet1.0",
        "resnet18_v1",
        "resnet50_v1",
        "resnet152_v1d",
        "resnext101_64x4d",
        "se_resnext101_32x4d",
        "simple_pose_resnet18_v1b",
        "simple_pose_resnet101_v1d",
        "simple_pose_resnet152_v1b",
        "ssd_512_resnet50_v1",
        "static_bert_qa",
        "vgg16_ucf101",
        "mask_rcnn_resnet18_v1b_coco"
      })
  void aLargeGraphGivesWhatPythonDoes(String name) throws Exception {
    String wanted = System.getProperty("typedmx.graphs", "");
    assumeTrue(name.matches(wanted), "These take minutes; set -Dtypedmx.graphs=.*");
    checkGraph(
        name + "-symbol.json",
        name.matches("resnet50_v1|se_resnext.*|simple_pose_resnet18.*") ? WARM - 2 : 1);
  }

  private void checkGraph(String name, int runs) throws Exception {
    JsonObject expected = expected("graphs/" + name);
    Path symbol = FILES.resolve("graphs/" + name);
    String shapes =
        python("weight_shapes.py", symbol.toString(), expected.get("inputs").toString());
    Map<String, NDArray> weights = new HashMap<>();
    JsonParser.parseString(shapes)
        .getAsJsonObject()
        .asMap()
        .forEach((weight, shape) -> weights.put(weight, madeUp(weight, shape(shape))));
    Model model = mx.loadModel(symbol, weights);

    assertThat(model.auxiliaryStates()).hasSize(expected.get("auxiliaries").getAsInt());
    for (int i = 0; i < runs; i++) {
      check(model, expected, 1e-3);
    }
  }

  private void check(Model model, JsonObject expected, double tolerance) {
    Map<String, NDArray> inputs = new HashMap<>();
    expected
        .getAsJsonObject("inputs")
        .asMap()
        .forEach((name, shape) -> inputs.put(name, madeUp(name, shape(shape))));
    assertThat(model.inputNames()).containsExactlyElementsIn(inputs.keySet());
    List<NDArray> outputs = model.predict(mx, inputs);

    assertThat(outputs).hasSize(expected.getAsJsonArray("outputs").size());
    for (int i = 0; i < outputs.size(); i++) {
      JsonObject output = expected.getAsJsonArray("outputs").get(i).getAsJsonObject();
      assertThat(model.outputNames().get(i)).isEqualTo(output.get("name").getAsString());
      assertThat(outputs.get(i).shape()).isEqualTo(shape(output.get("shape")));
      double[] values = outputs.get(i).toDoubleArray();
      double[] first =
          output.getAsJsonArray("first").asList().stream()
              .mapToDouble(JsonElement::getAsDouble)
              .toArray();
      double largest = Arrays.stream(first).map(Math::abs).max().orElseThrow();
      double scale = largest == 0 ? 1 : largest;
      double sum = output.get("sum").getAsDouble();
      assertThat(Arrays.copyOf(values, first.length))
          .usingTolerance(tolerance * scale)
          .containsExactly(first)
          .inOrder();
      assertThat(Arrays.stream(values).sum())
          .isWithin(tolerance * Math.max(scale, Math.abs(sum)))
          .of(sum);
    }
  }

  private NDArray madeUp(String name, Shape shape) {
    float[] period = new float[101];
    for (int i = 0; i < period.length; i++) {
      float input = i * 37 % 101 / 101f;
      if (name.equals("data2")) {
        period[i] = 100;
      } else if (name.matches("data.*|.*(anchor|offset).*")) {
        period[i] = input;
      } else if (name.endsWith("weight")) {
        period[i] = (float) ((input - 0.495) * 2 / Math.sqrt((double) shape.size() / shape.get(0)));
      } else if (name.matches(".*(gamma|var|scale)")) {
        period[i] = 1;
      }
    }
    float[] values = new float[(int) shape.size()];
    for (int at = 0; at < values.length; at += period.length) {
      System.arraycopy(period, 0, values, at, Math.min(period.length, values.length - at));
    }
    return mx.array(values, shape);
  }

  private static Shape shape(JsonElement extents) {
    return Shape.of(
        extents.getAsJsonArray().asList().stream().mapToLong(JsonElement::getAsLong).toArray());
  }

  private static JsonObject expected(String name) throws IOException {
    JsonElement all = JsonParser.parseString(Files.readString(FILES.resolve("expected.json")));
    return all.getAsJsonObject().getAsJsonArray("files").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(entry -> entry.get("file").getAsString().equals(name))
        .findFirst()
        .orElseThrow()
        .getAsJsonObject("expect");
  }
}
