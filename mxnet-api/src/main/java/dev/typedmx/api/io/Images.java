package dev.typedmx.api.io;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.nio.ByteBuffer;

/**
 * Converts between arrays and {@link BufferedImage}. On the module path, this class alone needs
 * {@code requires java.desktop}.
 */
public final class Images {
  private Images() {}

  /**
   * {@return an image's pixels as uint8, with the axes height, width and channels} As with {@code
   * mx.decodeImage}, the channels are red, green and blue, and transparency is left out.
   *
   * @param scope owns the array
   * @param image an image of any type
   */
  public static NDArray toArray(Scope scope, BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    ColorModel model = image.getColorModel();
    boolean gray = model.getColorSpace().getType() == ColorSpace.TYPE_GRAY;
    double scale = gray ? 255.0 / ((1L << model.getComponentSize(0)) - 1) : 0;
    ByteBuffer pixels = ByteBuffer.allocate(Math.multiplyExact(3 * width, height));
    int[] row = new int[width];
    for (int y = 0; y < height; y++) {
      // getRGB takes gray for linear light, and would brighten it.
      if (gray) {
        image.getRaster().getSamples(0, y, width, 1, 0, row);
      } else {
        image.getRGB(0, y, width, 1, row, 0, width);
      }
      for (int value : row) {
        int rgb = gray ? (int) Math.round(value * scale) * 0x010101 : value;
        pixels.put((byte) (rgb >> 16)).put((byte) (rgb >> 8)).put((byte) rgb);
      }
    }
    return scope.fromRawBytes(pixels.flip(), Shape.of(height, width, 3), DType.UINT8);
  }

  /**
   * {@return a new image with an array's pixels}
   *
   * @param array uint8, with the axes height, width and channels: gray, RGB or RGBA
   * @throws IllegalArgumentException if it is anything else, or empty
   */
  public static BufferedImage toBufferedImage(NDArray array) {
    Shape shape = array.shape();
    long channels = shape.ndim() == 3 ? shape.get(2) : 0;
    if (array.dtype() != DType.UINT8
        || shape.size() == 0
        || channels == 0
        || channels == 2
        || channels > 4) {
      throw new IllegalArgumentException(
          "An image is uint8 (height, width, 1 or 3 or 4), but this is %s %s"
              .formatted(array.dtype().numpyName(), shape));
    }
    byte[] pixels = array.toRawBytes();
    int type =
        channels == 1
            ? BufferedImage.TYPE_BYTE_GRAY
            : channels == 3 ? BufferedImage.TYPE_3BYTE_BGR : BufferedImage.TYPE_4BYTE_ABGR;
    BufferedImage image = new BufferedImage((int) shape.get(1), (int) shape.get(0), type);
    // A raster's bands are red, green, blue and alpha, however it stores them.
    image.getRaster().setDataElements(0, 0, image.getWidth(), image.getHeight(), pixels);
    return image;
  }
}
