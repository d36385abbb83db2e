package dev.typedmx.api.extending;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.extending.LegacyFunctionsTest.assertRefused;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.ops.Legacy;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LegacyImageTest {
  private final MX mx = MX.open();
  private final Legacy legacy = mx.legacy();
  private final byte[] png = encode(BufferedImage.TYPE_INT_RGB, "png");

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "bmp"})
  void theResultIsBlueGreenAndRedPlanes(String format) {
    NDArray image = legacy.imdecode(encode(BufferedImage.TYPE_INT_RGB, format));

    assertThat(image.shape()).isEqualTo(Shape.of(3, 2, 3));
    assertThat(image.dtype()).isEqualTo(DType.FLOAT32);
    assertThat(image.toLongArray())
        .isEqualTo(new long[] {0, 0, 0, 1, 1, 1, 0, 1, 2, 0, 1, 2, 90, 90, 90, 90, 90, 90});
  }

  @Test
  void grayAndAlphaAreOtherChannelCounts() {
    byte[] jpeg = encode(BufferedImage.TYPE_INT_RGB, "jpg");
    byte[] alpha = encode(BufferedImage.TYPE_INT_ARGB, "png");

    assertThat(legacy.imdecode(jpeg, o -> o.channels(1)).toFloatArray()[0]).isWithin(2).of(27);
    assertThat(legacy.imdecode(alpha, o -> o.channels(4)).toLongArray()[18]).isEqualTo(200);
  }

  @Test
  void itCropsSubtractsAndWritesIntoABatch() {
    NDArray mean = mx.array(new double[] {0.5, 0.5, 0.5}, Shape.of(3, 1, 1));
    NDArray batch = mx.array(new double[6], Shape.of(2, 3, 1, 1));

    legacy.imdecode(png, o -> o.x0(2).y0(1).x1(3).y1(2).mean(mean).index(1).out(batch));

    assertThat(batch.toDoubleArray()).isEqualTo(new double[] {0, 0, 0, 0.5, 1.5, 89.5});
  }

  @Test
  void badBytesAreRefused() {
    byte[] noise = new byte[100];
    assertRefused("too few", () -> legacy.imdecode(new byte[0]));
    assertRefused("JPEG, BMP", () -> legacy.imdecode(noise));
    assertRefused("garbled", () -> legacy.imdecode(noise, o -> o.channels(1)));
    assertRefused("16 MiB", () -> legacy.imdecode(Arrays.copyOf(png, (1 << 24) + 1)));
    assertRefused("8 bits", () -> legacy.imdecode(encode(BufferedImage.TYPE_USHORT_GRAY, "png")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpg", "bmp"})
  void aCutImageIsRefused(String format) {
    byte[] whole = encode(BufferedImage.TYPE_INT_RGB, format);
    for (int length : new int[] {12, whole.length / 2, whole.length - 4}) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThrows(IllegalArgumentException.class, () -> legacy.imdecode(cut));
    }
  }

  @Test
  void scalarsThatDoNotFitTheImageAreRefused() {
    assertRefused("1, 3 or 4 channels", () -> legacy.imdecode(png, o -> o.channels(0)));
    assertRefused("this has fewer", () -> legacy.imdecode(png, o -> o.channels(4)));
    assertRefused("0 <= x0 < x1", () -> legacy.imdecode(png, o -> o.x0(-1).x1(1).y1(1)));
    assertRefused("0 <= x0 < x1", () -> legacy.imdecode(png, o -> o.x0(2).x1(1).y1(1)));
    assertRefused("0 <= x0 < x1", () -> legacy.imdecode(png, o -> o.x1(2)));
    assertRefused("within the image", () -> legacy.imdecode(png, o -> o.x1(4).y1(2)));
    assertRefused("cannot hold", () -> legacy.imdecode(png, o -> o.x1(16777217).y1(2)));
    assertRefused("an index in [0, 1)", () -> legacy.imdecode(png, o -> o.index(1)));
  }

  @Test
  void arraysThatDoNotFitTheImageAreRefusedAndStayUsable() {
    NDArray small = mx.array(new float[3], Shape.of(3, 1, 1));
    NDArray flat = mx.array(new float[18]);
    NDArray doubles = mx.array(new double[18], Shape.of(3, 2, 3));

    assertRefused("of the cropped image", () -> legacy.imdecode(png, o -> o.out(small)));
    assertRefused("of the cropped image", () -> legacy.imdecode(png, o -> o.mean(small)));
    assertRefused("3 axes in mean", () -> legacy.imdecode(png, o -> o.mean(flat)));
    assertRefused("3 or 4 axes in out", () -> legacy.imdecode(png, o -> o.out(flat)));
    assertRefused("one dtype", () -> legacy.imdecode(png, o -> o.mean(small).out(doubles)));
    assertThat(small.toFloatArray()).isEqualTo(new float[3]);
  }

  /** Three by two pixels: alpha 200, red 90, green the column and blue the row. */
  private static byte[] encode(int type, String format) {
    BufferedImage image = new BufferedImage(3, 2, type);
    for (int i = 0; i < 6; i++) {
      image.setRGB(i % 3, i / 3, 200 << 24 | 90 << 16 | (i % 3) << 8 | i / 3);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, format, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
