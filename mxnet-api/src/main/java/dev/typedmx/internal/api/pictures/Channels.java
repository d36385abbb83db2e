package dev.typedmx.internal.api.pictures;

import dev.typedmx.internal.vips.Picture.Colors;
import dev.typedmx.internal.vips.Picture.Pixel;
import java.nio.ByteBuffer;

/** Turns stored pixels into bytes of RGB or gray. It rounds as Pillow's {@code convert} does. */
final class Channels {
  private final Pixel stored;
  private final int count;
  private byte[] samples = {};
  private byte[] result = {};

  /** {@code count} is 1 or 3. */
  Channels(Pixel stored, int count) {
    this.stored = stored;
    this.count = count;
  }

  /** The result lasts until the next call. */
  ByteBuffer convert(ByteBuffer strip) {
    int size = stored.sampleBytes();
    Colors colors = stored.colors();
    if (size == 1 && stored.bands() == count && (colors == Colors.GRAY) == (count == 1)) {
      return strip;
    }
    int length = strip.remaining();
    int step = size * stored.bands();
    if (samples.length < length) {
      samples = new byte[length];
      result = new byte[length / step * count];
    }
    strip.get(0, samples, 0, length);
    int apart = colors == Colors.GRAY ? 0 : size;
    int to = 0;
    // Of 16 bits, the high byte comes second.
    for (int at = size - 1; at < length; at += step) {
      int red = samples[at] & 0xFF;
      int green = samples[at + apart] & 0xFF;
      int blue = samples[at + 2 * apart] & 0xFF;
      if (colors == Colors.CMYK) {
        int paper = 255 - (samples[at + 3 * apart] & 0xFF);
        red = under(red, paper);
        green = under(green, paper);
        blue = under(blue, paper);
      }
      if (count == 1) {
        // ITU-R 601, in 65,536ths.
        result[to++] = (byte) ((19595 * red + 38470 * green + 7471 * blue + 32768) >> 16);
      } else {
        result[to++] = (byte) red;
        result[to++] = (byte) green;
        result[to++] = (byte) blue;
      }
    }
    return ByteBuffer.wrap(result, 0, to);
  }

  /** The light that an ink lets through, of what the black ink has left. */
  private static int under(int ink, int paper) {
    return paper - (ink * paper + 127) / 255;
  }
}
