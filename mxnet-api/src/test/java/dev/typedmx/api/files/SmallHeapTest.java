package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static dev.typedmx.api.files.Bytes.V2;
import static dev.typedmx.api.files.Bytes.npy;
import static dev.typedmx.api.files.Bytes.params;
import static dev.typedmx.api.files.Bytes.zip;

import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ChildJvm;
import dev.typedmx.api.MX;
import dev.typedmx.api.io.RecordFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under a heap of 48 MiB, large arrays pass, and what is beyond a limit is refused. */
final class SmallHeapTest {
  @TempDir Path folder;

  @Test
  void largeArraysPassAndFilesBeyondALimitDoNot() throws Exception {
    String bytes = System.getProperty("typedmx.arrayBytes", "64000000");

    assertThat(ChildJvm.run(folder, Map.of(), "-Xmx48m", SmallHeapTest.class.getName(), bytes))
        .endsWith("done\n");
  }

  /**
   * The heap has room for the longest file that is read, and not for the tree of a much shorter.
   */
  @Test
  void graphsBeyondALimitAreRefused() throws Exception {
    assertThat(ChildJvm.run(folder, Map.of(), "-Xmx160m", "-XX:+UseG1GC", Graphs.class.getName()))
        .endsWith("done\n");
  }

  static final class Graphs {
    public static void main(String[] args) throws IOException {
      Path file = Path.of("net-symbol.json");
      try (RandomAccessFile holes = new RandomAccessFile(file.toFile(), "rw")) {
        holes.setLength(1L << 32);
      }
      refuses(file, "64 MiB");
      refuses(Files.writeString(file, "{\"a\":".repeat(1_000_000)), "more than 32 deep");
      refuses(
          Files.writeString(file, "{\"a\":[" + "{},".repeat(4_000_000) + "0]}"),
          "more than 4000000 values");
      System.out.println("done");
    }

    private static void refuses(Path graph, String reason) {
      try (MX mx = MX.open()) {
        FileTest.assertFails(IOException.class, () -> mx.loadModel(graph, Map.of()), reason);
      }
    }
  }

  public static void main(String[] args) throws IOException {
    try (MX mx = MX.open()) {
      arrayLimits(mx);
      recordLimits();
      largeArray(mx, Long.parseLong(args[0]));
    }
    System.out.println("done");
  }

  private static void arrayLimits(MX mx) throws IOException {
    refuses(mx, params(1L << 40).get(), "1099511627776 arrays, and the limit is 1000000");
    refuses(mx, params(1_000_000).get(), "cut short");
    refuses(mx, params(1).ints(1 << 30).get(), "axes, and the limit is 64");
    refuses(mx, params(1).ints(V2, 0).shape(1L << 40).ints(1, 0, 0).get(), "cut short");
    refuses(mx, params(1).ints(0).longs(1, 1 << 30).get(), "bytes in a name, and the limit");
    Bytes zeros = params(1).ints(V2, 2).shape(0).shape(1 << 30, 1).ints(1, 0, 0);
    refuses(mx, zeros.ints(6).shape(0).ints(6).shape(0).names().get(), "sparse indices");

    refuses(mx, new Bytes().text("\u0093NUMPY\2\0").ints(-1).get(), "header, and the limit");
    refuses(mx, npy("'<f8'", "(100000000000,)").get(), "cut short");
    refuses(mx, npy("'<f8'", "(" + "1,".repeat(65) + ")").longs(0).get(), "65 axes");
    String nested = "[".repeat(400_000) + "]".repeat(400_000);
    refuses(
        mx,
        npy(2, "{'descr': " + nested + ", 'fortran_order': False, 'shape': ()}").get(),
        "structured");

    byte[] megabytes = zip(0, "a.npy", new byte[2 << 20]);
    refuses(
        mx,
        Bytes.withEntryField(megabytes, 24, (1 << 30) + 1),
        "more than the limit of 1073741824");
    Bytes crowded = new Bytes().text("PK\6\6").longs(44).ints(0, 0, 0).longs(0, 1 << 30, 0, 0);
    crowded.text("PK\6\7").ints(0).longs(0).ints(1).text("PK\5\6").raw(new byte[18]);
    refuses(mx, crowded.get(), "entries, and the limit is 1000000");
  }

  private static void recordLimits() throws IOException {
    Path rec = Path.of("a.rec");
    int magic = 0xCED7230A;
    Files.write(rec, new Bytes().ints(magic, (1 << 29) - 1).get());
    FileTest.assertFails(IOException.class, () -> RecordFile.open(rec), "cut short");

    // Two frames of 256 MiB, in a file that is all holes.
    try (RandomAccessFile file = new RandomAccessFile(rec.toFile(), "rw")) {
      for (int kind : new int[] {1, 3}) {
        file.write(new Bytes().ints(magic, kind << 29 | 1 << 28).get());
        file.seek(file.getFilePointer() + (1 << 28));
      }
      file.setLength(file.getFilePointer());
    }
    FileTest.assertFails(IOException.class, () -> RecordFile.open(rec), "limit of 512 MiB");

    Path idx = Path.of("a.idx");
    Files.write(rec, new Bytes().ints(magic, 0).get());
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(idx))) {
      for (int i = 0; i < 50; i++) {
        out.write(new byte[1 << 20]);
      }
    }
    FileTest.assertFails(
        IOException.class,
        () -> RecordFile.open(rec, idx),
        "a.idx, line 1",
        "limit of 65536 characters");
  }

  /** Takes an array of zeros with a last byte of 7 through each format, and through a stream. */
  private static void largeArray(MX mx, long bytes) throws IOException {
    Path file = Files.write(Path.of("first.npy"), npy("'|u1'", "(" + bytes + ",)").get());
    try (RandomAccessFile end = new RandomAccessFile(file.toFile(), "rw")) {
      end.seek(end.length() + bytes - 1);
      end.write(7);
    }
    for (String name : List.of("a.params", "a.npz", "a.safetensors", "a.npy")) {
      try (NDArray array = mx.load(file).get("arr_0")) {
        Files.delete(file);
        file = Path.of(name);
        mx.save(file, array);
      }
    }
    try (InputStream in = Files.newInputStream(file)) {
      NDArray array = mx.load(in).get("arr_0");
      assertThat(array.shape()).isEqualTo(Shape.of(bytes));
      assertThat(array.buffer().getLong(bytes - 1)).isEqualTo(7);
      assertThat(array.buffer().getLong(bytes - 2)).isEqualTo(0);
    }
  }

  private static void refuses(MX mx, byte[] file, String reason) {
    FileTest.assertFails(IOException.class, () -> mx.load(new ByteArrayInputStream(file)), reason);
  }
}
