package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.data.Pictures.encode;
import static dev.typedmx.api.data.Pictures.ramp;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.io.Images;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ImageTest extends ScopedTest {

  @Test
  void pixelsAreRgbByRowAndColumn() throws IOException {
    NDArray decoded = mx.decodeImage(encode(ramp(2, 1, 200), "png"));

    assertThat(decoded.shape()).isEqualTo(Shape.of(1, 2, 3));
    assertThat(decoded.dtype()).isEqualTo(DType.UINT8);
    assertThat(decoded.toIntArray()).isEqualTo(new int[] {200, 0, 0, 200, 1, 0});
    assertThat(Images.toArray(mx, ramp(2, 1, 200)).toIntArray()).isEqualTo(decoded.toIntArray());
    assertThat(Images.toBufferedImage(decoded).getRGB(1, 0)).isEqualTo(0xFFC80100);
  }

  @Test
  void normalizeChangesOnlyWhatItIsToldTo() {
    NDArray image = mx.array(new float[] {2, 4, 6}, Shape.of(3, 1, 1));
    List<NDArray> results =
        List.of(
            mx.npx().image().normalize(image),
            mx.npx().image().normalize(image, o -> o.mean(1, 2, 3)),
            mx.nd().image().normalize(image, o -> o.std(2)));

    assertThat(pass(results)).isEqualTo("[2, 4, 6] | [1, 2, 3] | [1, 2, 3]");
  }

  @Test
  void aJpegDecodesAsTheBareOperatorDecodesIt() throws IOException {
    byte[] jpeg = encode(ramp(33, 20, 90), "jpg");
    NDArray bytes = mx.fromRawBytes(ByteBuffer.wrap(jpeg), Shape.of(jpeg.length), DType.UINT8);

    assertThat(mx.decodeImage(jpeg).toRawBytes())
        .isEqualTo(mx.npx().image().imdecode(bytes).toRawBytes());
    assertThat(mx.decodeImage(jpeg, ImageColor.GRAYSCALE).shape()).isEqualTo(Shape.of(20, 33, 1));
  }

  @Test
  void grayAndTransparencyKeepTheirValues() throws IOException {
    BufferedImage gray =
        Images.toBufferedImage(mx.array(new int[] {100}, Shape.of(1, 1, 1), DType.UINT8));
    BufferedImage deep = new BufferedImage(1, 1, BufferedImage.TYPE_USHORT_GRAY);
    deep.getRaster().setSample(0, 0, 0, 100 * 257);
    NDArray rgba = mx.array(new int[] {1, 2, 3, 4}, Shape.of(1, 1, 4), DType.UINT8);

    for (BufferedImage image : List.of(gray, deep)) {
      assertThat(Images.toArray(mx, image).toIntArray()).isEqualTo(new int[] {100, 100, 100});
      assertThat(mx.decodeImage(encode(image, "png")).toIntArray())
          .isEqualTo(new int[] {100, 100, 100});
    }
    assertThat(Images.toBufferedImage(rgba).getRGB(0, 0)).isEqualTo(0x04010203);
    assertFails(
        IllegalArgumentException.class, () -> Images.toBufferedImage(counting(2, 2, 3)), "int32");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jpg", "png"})
  void aCutAnywhereIsAnError(String format) throws IOException {
    byte[] whole = encode(ramp(16, 16, 9), format);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertFails(IOException.class, () -> mx.decodeImage(cut), length < 11 ? "few" : "cut short");
    }
  }

  @Test
  void aChangeToAnyByteOfAPngIsAnError() throws IOException {
    byte[] whole = encode(ramp(4, 4, 9), "png");
    for (int at = 4; at < whole.length; at++) {
      byte[] garbled = whole.clone();
      garbled[at] ^= 0x41;
      assertFails(IOException.class, () -> mx.decodeImage(garbled), "the PNG is");
    }
  }

  @Test
  void whatIsNoImageIsAnError() throws IOException {
    byte[] hollow = encode(ramp(4, 4, 9), "jpg");
    // The JFIF header and the end marker remain.
    Arrays.fill(hollow, 20, hollow.length - 2, (byte) 0);

    assertFails(IOException.class, () -> mx.decodeImage(new byte[100]), "no image");
    assertFails(IOException.class, () -> mx.decodeImage(hollow), "garbled");
  }
}
