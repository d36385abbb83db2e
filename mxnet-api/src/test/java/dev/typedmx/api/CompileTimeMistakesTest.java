package dev.typedmx.api;

import static com.google.testing.compile.CompilationSubject.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompileTimeMistakesTest {
  /** Each mistake stands beside the call that was meant, so that it is the mistake that fails. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a missing required argument | mx.npx().convolution(a, a, Shape.of(1, 1), 8) | mx.npx().convolution(a) | no suitable method
          a misspelled option | mx.npx().pooling(a, o -> o.kernel(2, 2).stride(2, 2)) | mx.npx().pooling(a, o -> o.kernel(2, 2).strid(2, 2)) | cannot find symbol
          another operator's option | mx.npx().softmax(a, o -> o.axis(1)) | mx.npx().relu(a, o -> o.axis(1)) | cannot find symbol
          a string for a required enum | mx.nd().activation(a, ActivationOptions.ActType.TANH) | mx.nd().activation(a, "tanh") | String cannot be converted
          a string for an enum option | mx.npx().pooling(a, o -> o.kernel(2, 2).poolType(PoolingOptions.PoolType.AVG)) | mx.npx().pooling(a, o -> o.kernel(2, 2).poolType("avg")) | String cannot be converted
          another operator's enum | mx.nd().activation(a, ActivationOptions.ActType.RELU) | mx.nd().activation(a, LeakyReluOptions.ActType.ELU) | cannot be converted
          a string for a dtype | mx.np().cast(a, DType.INT32) | mx.np().cast(a, "int32") | String cannot be converted
          a real for a required integer | mx.npx().fullyConnected(a, a, 10) | mx.npx().fullyConnected(a, a, 10.0) | lossy conversion
          a real for an integer option | mx.npx().softmax(a, o -> o.axis(1)) | mx.npx().softmax(a, o -> o.axis(1.5)) | lossy conversion
          a real in a tuple | mx.npx().pooling(a, o -> o.kernel(2, 2)) | mx.npx().pooling(a, o -> o.kernel(2.5, 2)) | lossy conversion
          a bookkeeping flag | mx.npx().fullyConnected(a, a, 1, o -> o.bias(a)) | mx.npx().fullyConnected(a, a, 1, o -> o.noBias(true)) | cannot find symbol
          arrays for a sampler of numbers | mx.nd().random().normal(o -> o.loc(1)) | mx.nd().random().normal(o -> o.loc(a)) | NDArray cannot be converted
          a record for an array | NDArray r = mx.nd().moments(a, new long[] {0}).mean() | NDArray r = mx.nd().moments(a, new long[] {0}) | cannot be converted
          """)
  void doesNotCompile(String kind, String meant, String mistake, String error) {
    assertThat(UserCode.compile(meant + ";")).succeeded();
    assertThat(UserCode.compile(mistake + ";")).hadErrorContaining(error);
  }
}
