package dev.typedmx.api.programs.oracle;

import dev.typedmx.api.programs.form.Tensor;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Which places of a signal each place of a result sees, under a sliding window. */
final class Window {
  /** A tap in the padding. */
  static final int PADDING = -1;

  /** A tap past the padding, where only the last windows of a pooling can reach. */
  static final int BEYOND = -2;

  private Window() {}

  /** The flat position in the signal, for each place of the result and each tap of the kernel. */
  static int[][] taps(
      int[] signal, int[] result, int[] kernel, int[] stride, int[] dilate, int[] pad) {
    int[][] taps = new int[Tensor.sizeOf(result)][Tensor.sizeOf(kernel)];
    for (int place = 0; place < taps.length; place++) {
      for (int tap = 0; tap < taps[place].length; tap++) {
        int position = 0;
        int outside = 0;
        int placeLeft = place;
        int tapLeft = tap;
        int unit = 1;
        for (int axis = signal.length - 1; axis >= 0; axis--) {
          int at =
              placeLeft % result[axis] * stride[axis]
                  + tapLeft % kernel[axis] * dilate[axis]
                  - pad[axis];
          if (at < 0 || at >= signal[axis]) {
            outside = Math.min(outside, at >= signal[axis] + pad[axis] ? BEYOND : PADDING);
          }
          position += at * unit;
          unit *= signal[axis];
          placeLeft /= result[axis];
          tapLeft /= kernel[axis];
        }
        taps[place][tap] = outside < 0 ? outside : position;
      }
    }
    return taps;
  }

  static int[] spatial(int[] shape) {
    return Arrays.copyOfRange(shape, 2, shape.length);
  }

  static int[] shape(int batch, int channels, int[] spatial) {
    return IntStream.concat(IntStream.of(batch, channels), IntStream.of(spatial)).toArray();
  }
}
