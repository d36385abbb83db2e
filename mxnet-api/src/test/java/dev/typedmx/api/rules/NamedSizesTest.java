package dev.typedmx.api.rules;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.ArrayType;
import dev.typedmx.api.ApiModel;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real calls have no names, so the proofs do not show what rules make of them. */
class NamedSizesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Convolution    | float32[n, 3, h, w]; [8, 3, 3, 3]   | kernel=(3,3) pad=(1,1) num_filter=8 | float32[n, 8, h, w]
          Convolution    | float32[n, 3, h, 9]; [...]          | kernel=(2,3) stride=(2,2) num_filter=8 | float32[n, 8, h / 2, 4]
          Convolution    | float32; float32                    | kernel=(3,3) num_filter=8 | float32[?, 8, ?, ?]
          Convolution    | float32[n, 9, 9, 3]; [8, 3, 3, 3]   | kernel=(3,3) num_filter=8 | Convolution needs a weight of shape [8, 9, 3, 3], for the 9 channels on axis 1
          Deconvolution  | float32[n, 4, h, w]; [...]          | kernel=(2,2) stride=(2,2) num_filter=2 | float32[n, 2, 2 * h, 2 * w]
          Pooling        | float32[n, c, h, w]                 | global_pool=True | float32[n, c, 1, 1]
          Flatten        | float32[n, 8, h, w]                 | | float32[n, 8 * h * w]
          FullyConnected | float32[..., d]; float32[10, d]     | num_hidden=10 flatten=False | float32[..., 10]
          FullyConnected | float32[n, d]; float32[10, 4]       | num_hidden=10 | FullyConnected needs weight[1] = d
          FullyConnected | float64[n, 4]; float32[10, 4]       | num_hidden=10 | FullyConnected needs arrays of one dtype
          Reshape        | float32[n, t, 64]                   | shape=(0,0,4,-1) | float32[n, t, 4, 16]
          Reshape        | float32[n, t, d]                    | shape=(-3,-4,4,-1) | float32[n * t, 4, d / 4]
          _np_reshape    | float32[n, 6]                       | newshape=(-1,3) | float32[2 * n, 3]
          _np_reshape    | float32[6]                          | newshape=(4,-1) | _np_reshape needs a shape for 6 elements
          _npi_matmul    | float32[b, n, d]; float32[d, m]     | | float32[b, n, m]
          _npi_matmul    | float32[n, d]; float32[n, d]        | | _npi_matmul needs a row of a as long as a column of b
          _npi_subtract  | float32[n, d]; float32[n, 1]        | | float32[n, d]
          _npi_subtract  | float32[n, d]; float32[n]           | | _npi_subtract needs shapes that broadcast
          _npi_sum       | float32[..., t, d]                  | axis=-2 | float32[..., d]
          _npi_squeeze   | float32[n, 1]                       | | float32[n]
          stack          | float32[n, d]; float32[?, d]        | axis=1 | float32[n, 2, d]
          slice_axis     | float32[n, t]                       | axis=1 begin=1 end=None | float32[n, t - 1]
          slice_axis     | float32[n, t]                       | axis=1 begin=0 end=128 | float32[n, ?]
          SliceChannel   | float32[n, 2 * d]                   | num_outputs=2 | float32[n, d]
          _image_normalize | float32[c, h, w]                  | | float32[c, h, w]
          """)
  void aNodeGivesThisTypeOrThisObjection(
      String operator, String inputs, String parameters, String expected) {
    Map<String, String> texts = new HashMap<>();
    for (String pair : parameters == null ? new String[0] : parameters.split(" ", -1)) {
      texts.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }

    Outcome outcome =
        Rule.parse(ApiModel.API.shapeRules().byOperator().get(operator))
            .applyToNode(
                Stream.of(inputs.split("; ", -1))
                    .map(type -> Array.of(ArrayType.parse(type)))
                    .toList(),
                texts,
                1);

    if (expected.contains(" needs ")) {
      assertThat(String.valueOf(outcome.objection())).startsWith(expected);
    } else {
      assertThat(outcome.objection()).isNull();
      assertThat(((Items) outcome.result()).entries().get(0).toString()).isEqualTo(expected);
    }
  }
}
