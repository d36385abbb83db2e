package dev.typedmx.internal.load;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class ProcessorTest {
  @Test
  void choosesOnlyKernelsThatTheProcessorCanRun() {
    assertThat(kernels("avx2 fma avx512f avx512cd avx512bw avx512dq avx512vl"))
        .isEqualTo("SkylakeX");
    assertThat(kernels("avx2 fma avx512f avx512cd")).isEqualTo("Haswell");
    assertThat(kernels("sse2 avx avx2")).isEmpty();
  }

  private static String kernels(String flags) {
    return new Processor(List.of(flags.split(" ", -1))).blasKernels();
  }
}
