package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.data.Pictures.encode;
import static dev.typedmx.api.data.Pictures.ramp;

import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.ImageColor;
import dev.typedmx.api.ImageFolder;
import dev.typedmx.api.io.ImageRecord;
import dev.typedmx.api.io.RecordFile;
import dev.typedmx.api.io.RecordWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ImageFolderTest extends ScopedTest {
  @TempDir Path root;
  @TempDir Path out;

  @BeforeEach
  void aFolderAsPeopleHaveIt() throws IOException {
    write("dog/b.png", encode(ramp(1, 1, 30), "png"));
    write("dog/2024/a.Bmp", encode(ramp(1, 1, 20), "bmp"));
    write("cat/IMG 1.JPG", encode(ramp(1, 1, 0), "jpg"));
    for (String litter :
        List.of(
            ".DS_Store",
            "labels.txt",
            "cat/.DS_Store",
            "cat/Thumbs.db",
            "cat/desktop.ini",
            "cat/._IMG 1.JPG",
            "__MACOSX/cat/a.jpg",
            ".ipynb_checkpoints/a.png",
            "dog/.cache/a.png")) {
      write(litter, new byte[20]);
    }
  }

  @Test
  void picturesComeInTheOrderOfTheirPathsWithTheirClasses() throws IOException {
    ImageFolder pets = ImageFolder.open(root);
    Batchify<NDArray> stack = LineData.stack(mx);

    assertThat(pets.classes()).containsExactly("cat", "dog").inOrder();
    assertThat(pets.files().stream().map(file -> root.relativize(file).toString()).toList())
        .isEqualTo(List.of("cat/IMG 1.JPG", "dog/2024/a.Bmp", "dog/b.png"));
    assertThat(pass(mx.loader(pets, Batchify.group(stack, stack)).batchSize(2).workers(2).build()))
        .isEqualTo("[0, 0, 0, 20, 0, 0] [0, 1] | [30, 0, 0] [1]");
    assertThat(pass(List.of(pets.withColor(ImageColor.GRAYSCALE).get(mx, -1))))
        .isEqualTo("[9] [1]");
  }

  @Test
  void givenClassesKeepTheirLabels() throws IOException {
    assertThat(ImageFolder.open(root, List.of("dog", "ant", "cat")).labels())
        .isEqualTo(List.of(2, 0, 0));
    assertFails(
        IOException.class,
        () -> ImageFolder.open(root, List.of("cat", "dogs")),
        root.resolve("dog") + ": ",
        "The nearest is \"dogs\"");
  }

  @Test
  void aPictureThatFailsNamesItsFile() throws IOException {
    Path bad = write("dog/c.jpeg", new byte[100]);
    ImageFolder pets = ImageFolder.open(root);

    assertFails(UncheckedIOException.class, () -> pets.get(mx, 3), bad + ": ", "no image");
    assertFails(IOException.class, () -> pets.record(3), bad + ": ");
  }

  @Test
  void whatIsNoFolderOfClassesIsRefused() throws IOException {
    assertFails(IOException.class, () -> ImageFolder.open(root.resolve("cat")), "Each class needs");
    assertFails(IOException.class, () -> ImageFolder.open(root.resolve("gone")), "no such folder");
    Files.createSymbolicLink(root.resolve("dog/all"), root);
    assertFails(IOException.class, () -> ImageFolder.open(root), "dog/all", "links to");
  }

  @Test
  void packedItGivesTheSameItems() throws IOException {
    Path rec = pack();

    assertThat(pass(LineData.images(mx, rec, Pictures.idx(rec)).items(mx)))
        .isEqualTo(pass(ImageFolder.open(root).items(mx)));
  }

  @Test
  @Tag("python")
  void pythonReadsWhatIsPacked() throws Exception {
    write("dog/photo.jpg", encode(ramp(90, 70, 40), "jpg"));
    Path rec = pack();
    List<String> ours = new ArrayList<>();
    for (Pair item : ImageFolder.open(root).items(mx)) {
      CRC32 sum = new CRC32();
      sum.update(item.first().toRawBytes());
      ours.add("%1$s %1$s %2$s %3$s".formatted(ours.size(), item.second().item(), sum.getValue()));
    }

    assertThat(Pictures.python("read_records.py", rec, Pictures.idx(rec))).isEqualTo(ours);
  }

  @Test
  void aRecordMayHaveLabelsAndNoImage() throws IOException {
    // InsightFace's record 0: a count of labels, an unused label, two ids, and the labels.
    ByteBuffer header = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    header.putInt(0, 2).putFloat(24, 5).putFloat(28, 7);
    Path rec = out.resolve("faces.rec");
    try (RecordWriter writer = RecordWriter.create(rec, Pictures.idx(rec))) {
      writer.write(header.array());
    }
    ImageRecord record = RecordFile.open(rec).readImage(0);

    assertThat(record.labels()).isEqualTo(new float[] {5, 7});
    assertThat(record.image()).isEmpty();
    assertThat(ImageRecord.of(0, new byte[0], 5, 7).toBytes()).isEqualTo(header.array());
    assertFails(
        RuntimeException.class,
        () -> pass(mx.iterators().imageRecord(rec, Shape.of(3, 1, 1), 1).build()),
        rec + ", offset 0: record 0 has labels and no image");
  }

  private Path pack() throws IOException {
    ImageFolder pets = ImageFolder.open(root);
    Path rec = out.resolve("pets.rec");
    try (RecordWriter writer = RecordWriter.create(rec, Pictures.idx(rec))) {
      for (int i = 0; i < pets.size(); i++) {
        writer.write(pets.record(i).toBytes());
      }
    }
    return rec;
  }

  private Path write(String name, byte[] content) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }
}
