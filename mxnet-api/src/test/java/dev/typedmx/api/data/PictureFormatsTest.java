package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typedmx.api.data.Pictures.SAMPLES;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import dev.typedmx.api.io.Images;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each kind of picture against Pillow's pixels, which pictures.py lists beside the samples.
 *
 * <p>With {@code -Ppython} the pictures are made anew, at a photo's size. To add a kind, list it in
 * the script, and run that in {@code mxnet-api}:
 *
 * <pre>{@code
 * python src/test/python/pictures.py src/test/resources/pictures 19 11
 * }</pre>
 */
final class PictureFormatsTest extends ScopedTest {
  @TempDir Path folder;

  @Test
  void aTiffThatWouldComeOutAsYCbCrIsRefused() {
    byte[] tiff =
        Base64.getDecoder()
            .decode(
                "SUkqABQAAACANAkKCBQSBwWAgAAMAAABAwABAAAAAgAAAAEBAwABAAAAAgAAAAIBAwADAAAAqgAAAAMBAwAB"
                    + "AAAABQAAAAYBAwABAAAABgAAABEBBAABAAAACAAAABUBAwABAAAAAwAAABYBAwABAAAAAgAAABcBBAAB"
                    + "AAAACwAAABwBAwABAAAAAQAAABICAwACAAAAAQABABQCBQAGAAAAsAAAAAAAAAAIAAgACAAAAAAAAQAA"
                    + "AP8AAAABAAAAgAAAAAEAAAD/AAAAAQAAAIAAAAABAAAA/wAAAAEAAAA=");

    assertFails(IOException.class, () -> mx.decodeImage(tiff), "in YCbCr");
  }

  @Test
  void theSamplesHavePillowsPixels() throws IOException {
    assertPillowsPixels(SAMPLES);
  }

  @Test
  @Tag("python")
  void picturesOfAUsualSizeHavePillowsPixels() throws Exception {
    Pictures.python("pictures.py", folder, 501, 375);

    assertPillowsPixels(folder);
  }

  @Test
  void aPhonesPhotoComesOutUpright() throws IOException {
    BufferedImage corner = new BufferedImage(32, 16, BufferedImage.TYPE_BYTE_GRAY);
    int[] white = new int[64];
    Arrays.fill(white, 255);
    corner.getRaster().setSamples(0, 0, 8, 8, 0, white);
    byte[] jpeg = Pictures.encode(corner, "jpg");
    // A big-endian Exif segment with one tag, which Pillow's samples have after a JFIF one.
    ByteBuffer photo = ByteBuffer.allocate(jpeg.length + 36).putInt(0xFFD8FFE1).putChar((char) 34);
    photo.put("Exif\0\0MM\0*".getBytes(US_ASCII)).putInt(8).putChar((char) 1);
    photo.putInt(0x01120003).putInt(1).putInt(6 << 16).putInt(0).put(jpeg, 2, jpeg.length - 2);

    NDArray upright = mx.decodeImage(photo.array());

    assertThat(upright.shape()).isEqualTo(Shape.of(32, 16, 3));
    assertThat(pass(List.of(mx.get(upright, Index.at(0), Index.at(15)))))
        .isEqualTo("[255, 255, 255]");
    assertThat(pass(List.of(mx.get(upright, Index.at(0), Index.at(0))))).isEqualTo("[0, 0, 0]");
  }

  /** Pillow writes neither tiles nor interlaced rows. */
  @ParameterizedTest
  @ValueSource(strings = {"tiff", "png", "gif"})
  void tilesAndInterlacedRowsArePutInPlace(String format) throws IOException {
    BufferedImage image =
        Pictures.ramp(format.equals("gif") ? 7 : 300, format.equals("gif") ? 30 : 250, 9);
    ImageWriter writer = ImageIO.getImageWritersByFormatName(format).next();
    ImageWriteParam options = writer.getDefaultWriteParam();
    if (options.canWriteTiles()) {
      options.setTilingMode(ImageWriteParam.MODE_EXPLICIT);
      options.setTiling(64, 48, 0, 0);
    } else {
      options.setProgressiveMode(ImageWriteParam.MODE_DEFAULT);
    }
    Path file = folder.resolve("image");
    try (ImageOutputStream out = ImageIO.createImageOutputStream(file.toFile())) {
      writer.setOutput(out);
      writer.write(null, new IIOImage(image, null, null), options);
    }

    assertThat(mx.decodeImage(Files.readAllBytes(file)).toRawBytes())
        .isEqualTo(Images.toArray(mx, ImageIO.read(file.toFile())).toRawBytes());
  }

  @Test
  void aTiffMayBeOneLargeStrip() throws IOException {
    int side = 7_560;
    ByteBuffer tiff = ByteBuffer.allocate(130 + side * side / 120 * 121);
    // Each run of PackBits is a count less one, and then that many bytes.
    int[][] tags = {
      {256, side},
      {257, side},
      {258, 8},
      {259, 32773},
      {262, 1},
      {273, 130},
      {278, side},
      {279, tiff.limit() - 130}
    };
    tiff.putInt(0x4D4D002A).putInt(8).putChar((char) tags.length);
    for (int[] tag : tags) {
      tiff.putChar((char) tag[0]).putChar((char) 4).putInt(1).putInt(tag[1]);
    }
    for (int at = 130; at < tiff.limit(); at += 121) {
      tiff.put(at, (byte) 119).put(at + 120, (byte) 7);
    }

    NDArray pixels = mx.decodeImage(tiff.array(), ImageColor.GRAYSCALE);

    assertThat(mx.get(pixels, Index.at(-1), Index.at(-1)).item()).isEqualTo(7);
  }

  @Test
  void threadsDecodeAlikePrintNothingAndMayBeAtWorkWhenTheJvmExits() throws Exception {
    assertThat(
            ChildJvm.run(
                folder, Map.of(), Busy.class.getName(), SAMPLES.toAbsolutePath().toString()))
        .isEqualTo("alike\n");
  }

  @Test
  void aLibraryThatCannotBeOpenedNamesItsSetting() throws Exception {
    assertThat(
            ChildJvm.run(
                folder,
                Map.of(),
                "-Dmxnet.vips=absent.so",
                Busy.class.getName(),
                SAMPLES.toAbsolutePath().toString()))
        .containsMatch("^Cannot decode pictures: .*absent.so.*-Dmxnet.vips");
  }

  static final class Busy {
    public static void main(String[] args) throws Exception {
      try {
        List<Long> alone = sums(Path.of(args[0]));
        BlockingQueue<List<Long>> results = new LinkedBlockingQueue<>();
        for (int i = 0; i < 4; i++) {
          Thread thread =
              new Thread(
                  new FutureTask<>(
                      () -> {
                        while (true) {
                          results.add(sums(Path.of(args[0])));
                        }
                      }));
          thread.setDaemon(true);
          thread.start();
        }
        boolean alike = true;
        for (int i = 0; i < 8; i++) {
          alike &= alone.equals(results.poll(1, TimeUnit.MINUTES));
        }
        System.out.println(alike ? "alike" : "not alike");
      } catch (UnsatisfiedLinkError e) {
        System.out.println(e.getMessage());
      }
    }

    private static List<Long> sums(Path samples) throws IOException {
      List<Long> sums = new ArrayList<>();
      try (MX mx = MX.open()) {
        for (String line : Files.readAllLines(samples.resolve("pixels.txt"))) {
          byte[] file = Files.readAllBytes(samples.resolve(line.substring(0, line.indexOf(' '))));
          sums.add(crc(mx.decodeImage(file).toRawBytes()));
        }
      }
      return sums;
    }
  }

  @Test
  void theDatasetsAndTheIteratorAgreeWithDecodeImage() throws IOException {
    for (String name : List.of("orientation-6.jpg", "cmyk.jpg", "alpha.webp", "still.gif")) {
      byte[] file = Files.readAllBytes(SAMPLES.resolve(name));
      Path rec = Pictures.pack(folder.resolve(name + ".rec"), List.of(file));
      NDArray pixels = mx.decodeImage(file);
      NDArray planes = mx.np().moveaxis(pixels, new long[] {2}, new long[] {0});

      assertThat(LineData.images(mx, rec, Pictures.idx(rec)).get(mx, 0).first().toIntArray())
          .isEqualTo(pixels.toIntArray());
      assertThat(pass(mx.iterators().imageRecord(rec, planes.shape(), 1).build()))
          .isEqualTo(pass(List.of(planes)) + " [0]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "progressive.jpg",
        "still.gif",
        "lossy.webp",
        "lossless.webp",
        "lzw.tif",
        "two-pages.tif"
      })
  void aCutFileIsRefusedUnlessAllItsPixelsAreThere(String name) throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve(name));
    byte[] pixels = mx.decodeImage(whole).toRawBytes();
    for (int length = 0; length < whole.length; length += 7) {
      try {
        assertWithMessage("%s bytes of %s", length, whole.length)
            .that(mx.decodeImage(Arrays.copyOf(whole, length)).toRawBytes())
            .isEqualTo(pixels);
      } catch (IOException e) {
        assertThat(e).hasMessageThat().containsMatch("too few|cut short|no image");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orientation-6.jpg", "animated.gif", "animated.webp", "jpeg.tif"})
  void aGarbledFileGivesAPictureOrAnIoException(String name) throws IOException {
    byte[] whole = Files.readAllBytes(SAMPLES.resolve(name));
    Random random = new Random(1);
    for (int i = 0; i < 100; i++) {
      byte[] garbled = whole.clone();
      garbled[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
      try (MX scope = mx.child()) {
        assertThat(scope.decodeImage(garbled).shape().get(2)).isEqualTo(3);
      } catch (IOException e) {
        assertThat(e).hasMessageThat().startsWith("Cannot decode the bytes: ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {20_000, 60_000})
  @SuppressWarnings("ByteBufferBackingArray") // Each sample wraps a whole array.
  void aSmallFileThatDeclaresTooManyPixelsIsRefused(int side) throws IOException {
    ByteBuffer png = sample("rgb-16-bits.png").putInt(16, side).putInt(20, side);
    png.putInt(29, (int) crc(Arrays.copyOfRange(png.array(), 12, 29)));
    ByteBuffer jpeg = sample("420.jpg");
    int frame = 0;
    while (jpeg.getChar(frame) != 0xFFC0) {
      frame++;
    }
    jpeg.putInt(frame + 5, side * 0x10001);
    ByteBuffer bmp = sample("rgb.bmp").order(ByteOrder.LITTLE_ENDIAN);
    bmp.putInt(18, side).putInt(22, -side);
    ByteBuffer tiff = sample("two-pages.tif").order(ByteOrder.LITTLE_ENDIAN);
    int tags = tiff.getInt(4) + 2;
    tiff.putInt(tags + 8, side).putInt(tags + 20, side);

    for (ByteBuffer file : List.of(png, jpeg, bmp, tiff)) {
      assertFails(
          IOException.class,
          () -> mx.decodeImage(file.array()),
          side + " x " + side + " pixels",
          "268435456",
          "mxnet.maxPixels");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"420.jpg", "rgb.png", "still.gif", "lossy.webp", "lzw.tif", "rgb.bmp"})
  void thePixelLimitIsASetting(String name) throws IOException {
    byte[] file = Files.readAllBytes(SAMPLES.resolve(name));
    try {
      System.setProperty("mxnet.maxPixels", "208");
      assertFails(IOException.class, () -> mx.decodeImage(file), "19 x 11 pixels", "maxPixels=209");
      System.setProperty("mxnet.maxPixels", "209");
      assertThat(mx.decodeImage(file).shape()).isEqualTo(Shape.of(11, 19, 3));
      System.setProperty("mxnet.maxPixels", "many");
      assertFails(IllegalArgumentException.class, () -> mx.decodeImage(file), "many");
    } finally {
      System.clearProperty("mxnet.maxPixels");
    }
  }

  @Test
  void otherFormatsAreRefusedByName() {
    byte[] svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'/>".getBytes(US_ASCII);
    byte[] heic = "\0\0\0\30ftypheic\0\0\0\0mif1heic".getBytes(US_ASCII);

    assertFails(IOException.class, () -> mx.decodeImage(svg), "no image in JPEG");
    assertFails(IOException.class, () -> mx.decodeImage(heic), "HEIC", "Convert");
  }

  private void assertPillowsPixels(Path pictures) throws IOException {
    List<String> pillow = Files.readAllLines(pictures.resolve("pixels.txt"));
    List<String> ours = new ArrayList<>();
    for (String line : pillow) {
      String name = line.substring(0, line.indexOf(' '));
      byte[] file = Files.readAllBytes(pictures.resolve(name));
      NDArray rgb = mx.decodeImage(file);
      NDArray gray = mx.decodeImage(file, ImageColor.GRAYSCALE);
      ours.add(
          "%s %s %s %s %s"
              .formatted(
                  name,
                  rgb.shape().get(0),
                  rgb.shape().get(1),
                  crc(rgb.toRawBytes()),
                  crc(gray.toRawBytes())));
    }

    assertThat(pillow).hasSize(49);
    assertThat(ours).containsExactlyElementsIn(pillow);
  }

  private static ByteBuffer sample(String name) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(SAMPLES.resolve(name)));
  }

  private static long crc(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    return sum.getValue();
  }
}
