package dev.typedmx.internal.api.pictures;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.vips.Picture.Colors;
import dev.typedmx.internal.vips.Picture.Pixel;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Has MXNet's OpenCV decode BMP, for which libvips has no reader. */
final class Bitmaps {
  private static final int SHORTEST = 26;
  private static final int OS2_HEADER = 12;

  private Bitmaps() {}

  static boolean isBmp(byte[] image) {
    return image.length >= SHORTEST && image[0] == 'B' && image[1] == 'M';
  }

  static NDArray decode(Scope mx, byte[] image, int channels) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(image).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.getInt(14) == OS2_HEADER) {
      PixelLimit.check(bytes.getChar(18), bytes.getChar(20));
    } else {
      // A negative height means that the rows run from the top.
      PixelLimit.check(bytes.getInt(18), Math.abs((long) bytes.getInt(22)));
    }
    try (StepScope work = StepScope.inside(mx, Device.cpu())) {
      NDArray encoded = work.fromRawBytes(bytes, Shape.of(image.length), DType.UINT8);
      String decoder = Operators.OP_CVIMDECODE.name();
      NDArray rgb = Dispatch.here(channels == 1 ? work : mx, decoder, encoded, "flag", "1");
      return channels == 1 ? mx.adopt(gray(work, rgb)) : rgb;
    } catch (MXNetException e) {
      throw new IOException("the BMP is cut short or garbled", e);
    }
  }

  /** OpenCV's own gray is rounded otherwise than that of the other formats. */
  private static NDArray gray(Scope work, NDArray rgb) {
    Channels channels = new Channels(new Pixel(Colors.RGB, 3, 1), 1);
    Shape shape = Shape.of(rgb.shape().get(0), rgb.shape().get(1), 1);
    return work.fromRawBytes(
        channels.convert(ByteBuffer.wrap(rgb.toRawBytes())), shape, DType.UINT8);
  }
}
