package dev.typedmx.internal.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the processor can do.
 *
 * @param flags as Linux lists them for x86-64; none where it does not
 */
public record Processor(List<String> flags) {
  private static final String BLAS_KERNELS = "OPENBLAS_CORETYPE";

  public static Processor ofThisMachine() {
    try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
      String listed = lines.filter(line -> line.startsWith("flags")).findFirst().orElse("");
      return new Processor(List.of(listed.split("\\s+", -1)));
    } catch (IOException | UncheckedIOException e) {
      return new Processor(List.of());
    }
  }

  public boolean hasAvx512() {
    return flags.containsAll(List.of("avx512f", "avx512cd", "avx512bw", "avx512dq", "avx512vl"));
  }

  public boolean multipliesBfloat16() {
    return flags.contains("avx512_bf16");
  }

  /**
   * The wheels' OpenBLAS goes by model numbers, and takes its oldest kernels for those that it does
   * not know. This must come before the library is loaded, and the user's own choice stands.
   */
  public void chooseBlasKernels() {
    String kernels = blasKernels();
    if (!kernels.isEmpty()) {
      Environment.set(Map.of(BLAS_KERNELS, Environment.get(BLAS_KERNELS, kernels)));
    }
  }

  String blasKernels() {
    if (hasAvx512()) {
      return "SkylakeX";
    }
    return flags.containsAll(List.of("avx2", "fma")) ? "Haswell" : "";
  }
}
