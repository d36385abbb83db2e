package dev.typedmx.internal.api.pictures;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.api.ImageColor;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.internal.vips.Picture;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/** Decodes a picture file, upright, straight into an array's memory. */
public final class ImageDecoder {
  private ImageDecoder() {}

  /** The pixels, as height, width and channels; {@code source} names the image in errors. */
  public static NDArray decode(Scope mx, byte[] image, ImageColor color, String source)
      throws IOException {
    int channels =
        switch (color) {
          case GRAYSCALE -> 1;
          case RGB -> 3;
        };
    try {
      ImageCheck.run(image);
      return Bitmaps.isBmp(image) ? Bitmaps.decode(mx, image, channels) : read(mx, image, channels);
    } catch (IOException e) {
      throw new IOException(source + ": " + e.getMessage(), e.getCause());
    }
  }

  private static NDArray read(Scope mx, byte[] image, int count) throws IOException {
    try (Picture picture = new Picture(image)) {
      PixelLimit.check(picture.width(), picture.height());
      Channels channels = new Channels(picture.pixel(), count);
      picture.turnUpright();
      Shape shape = Shape.of(picture.height(), picture.width(), count);
      return NDArrays.create(
          mx, Layout.dense(shape, DType.UINT8, Device.cpu()), to -> fill(to, picture, channels));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private static void fill(Elements target, Picture picture, Channels channels) {
    long[] done = {0};
    try {
      picture.read(
          strip -> {
            ByteBuffer pixels = channels.convert(strip);
            target.writeBytes(done[0], pixels);
            done[0] += pixels.remaining();
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
