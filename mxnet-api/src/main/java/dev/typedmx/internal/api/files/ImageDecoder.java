package dev.typedmx.internal.api.files;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.ops.ImageImdecodeOptions.Color;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Dispatch;
import dev.typedmx.internal.edge.NDArrays;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Has the library decode an image that is known to be whole. */
public final class ImageDecoder {

  private ImageDecoder() {}

  /** The pixels, as height, width and channels; {@code source} names the image in errors. */
  public static NDArray decode(Scope mx, byte[] image, ImageColor color, String source)
      throws IOException {
    boolean gray = color == ImageColor.GRAYSCALE;
    ImageCheck.run(image, source);
    ByteBuffer bytes = ImageCheck.isJpeg(image) ? withFillByte(image) : ByteBuffer.wrap(image);
    try (StepScope work = StepScope.inside(mx, Device.cpu())) {
      NDArray encoded = work.fromRawBytes(bytes, Shape.of(bytes.remaining()), DType.UINT8);
      if (!ImageCheck.isPng(image)) {
        return Dispatch.here(mx, Operators.OP_CVIMDECODE.name(), encoded, "flag", gray ? "0" : "1");
      }
      // Nothing keeps the library from queueing a PNG.
      NDArray pixels =
          work.npx.image().imdecode(encoded, o -> o.color(gray ? Color.GRAYSCALE : Color.COLOR));
      NDArrays.await(pixels);
      return mx.adopt(pixels);
    } catch (MXNetException e) {
      throw new IOException(source + ": this is garbled, or is no image that MXNet can decode", e);
    }
  }

  /**
   * The library queues a JPEG whose header it knows, misses a failure there, and ignores its
   * orientation. A fill byte, which changes no pixel, has it decode on this thread like any other.
   */
  private static ByteBuffer withFillByte(byte[] jpeg) {
    return ByteBuffer.allocate(jpeg.length + 1)
        .put(jpeg, 0, 2)
        .put((byte) 0xFF)
        .put(jpeg, 2, jpeg.length - 2)
        .flip();
  }
}
