package dev.typedmx.api.files;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ArrayFormat;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.io.Safetensors;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class SafetensorsTest extends FileTest {
  private static final String A = "'a':{'dtype':'I32','shape':[2],'data_offsets':[0,8]}";

  private static byte[] file(String header, int... elements) {
    byte[] json = header.replace('\'', '"').getBytes(UTF_8);
    return new Bytes().longs(json.length).raw(json).ints(elements).get();
  }

  private static String entry(String name, String shape, String offsets) {
    return "'%s':{'dtype':'I32','shape':%s,'data_offsets':%s}".formatted(name, shape, offsets);
  }

  @Test
  void arraysComeInTheHeadersOrderWhereverTheyLie() throws IOException {
    String header =
        "{%s,'__metadata__':{'format':'pt'},%s,%s}"
            .formatted(entry("é", "[]", "[8,12]"), entry("none", "[0,3]", "[8,8]"), A);

    assertHolds(
        file(header, 1, 2, 3), "é int32 () [3]", "none int32 (0, 3) []", "a int32 (2,) [1, 2]");
    assertHolds(file("{}"));
    assertHolds(file("{'__metadata__':null," + A + "}", 1, 2), "a int32 (2,) [1, 2]");
  }

  /** Among the lengths are the mark of a .params file, and the first bytes of JSON and a pickle. */
  @Test
  void aHeaderMayBePaddedToAnyLength() throws IOException {
    for (int length : new int[] {60, 123, 128, 0x112, 0x7B20, 0x8B1F, 0x7B0A}) {
      String header = ("{" + A + "}" + " ".repeat(length)).substring(0, length);
      assertHolds(file(header, 1, 2), "a int32 (2,) [1, 2]");
    }
  }

  @Test
  void everyDtypeKeepsItsBitsAndTheMapItsOrder() throws IOException {
    Map<String, NDArray> arrays = new LinkedHashMap<>();
    Random random = new Random(1);
    for (DType dtype : TestedLine.DTYPES) {
      for (Shape shape : List.of(Shape.of(), Shape.of(3, 0), Shape.of(3, 5))) {
        byte[] bytes = new byte[(int) shape.size() * dtype.byteSize()];
        for (int i = 0; i < bytes.length; i++) {
          bytes[i] = (byte) random.nextInt(dtype == DType.BOOL ? 2 : 256);
        }
        arrays.put(dtype + " " + shape, mx.fromRawBytes(ByteBuffer.wrap(bytes), shape, dtype));
      }
    }
    Path file = folder.resolve("all.safetensors");
    mx.save(file, arrays);

    Map<String, NDArray> loaded = mx.load(file);
    assertThat(describe(loaded)).isEqualTo(describe(arrays));
    arrays.forEach((k, v) -> assertThat(loaded.get(k).toRawBytes()).isEqualTo(v.toRawBytes()));
    assertThat(Files.readAllBytes(file)).isEqualTo(saved(arrays, ArrayFormat.SAFETENSORS));
  }

  @Test
  void whatIsWrittenIsAligned() throws IOException {
    Map<String, NDArray> arrays = Map.of("a", mx.array(new int[] {1, 2}));

    assertThat(saved(arrays, ArrayFormat.SAFETENSORS)).isEqualTo(file("{" + A + "}  ", 1, 2));
  }

  @Test
  void offsetsMustShareOutTheFile() {
    assertRefused(file("{" + A + "," + entry("b", "[2]", "[4,12]") + "}", 1, 2, 3), "overlap");
    assertRefused(file("{" + A + "," + entry("b", "[2]", "[0,8]") + "}", 1, 2), "overlap");
    assertRefused(file("{" + entry("b", "[1]", "[4,8]") + "}", 1, 2), "gap of 4 bytes");
    assertRefused(file("{" + A + "}", 1), "cut short", "out of range", "\"a\"");
    assertRefused(file("{" + A + "}", 1, 2, 3), "4 bytes follow");
    assertRefused(file("{" + entry("b", "[3]", "[0,8]") + "}", 1, 2), "takes 12 bytes");
    assertRefused(file("{" + entry("b", "[2]", "[8,0]") + "}", 1, 2), "offsets are [8, 0]");
    assertRefused(file("{" + entry("b", "[2]", "[-8,0]") + "}", 1, 2), "out of range");
    assertRefused(file("{" + entry("b", "[4294967296,4294967296]", "[0,0]") + "}"), "takes");
  }

  @Test
  void aBadHeaderIsRefusedWithItsFault() {
    assertRefused(new Bytes().longs(100_000_001).text("{}").get(), "header", "limit");
    assertRefused(new Bytes().longs(-1).text("{}").get(), "header", "limit");
    assertRefused(file("{" + A + "," + A + "}", 1, 2), "two entries named \"a\"");
    assertRefused(file("{" + A + ",}", 1, 2), "not valid JSON at line 1");
    assertRefused(file("{" + A + "} x", 1, 2), "not valid JSON");
    assertRefused(file("{'a':{'dtype':'I32'}}"), "\"a\"", "needs a dtype, a shape");
    assertRefused(file("{'a':[]}"), "an object");
    assertRefused(file("{'__metadata__':{'n':1}}"), "text", "__metadata__.n");
    assertRefused(file("{" + A.replace("I32", "F8_E4M3") + "}"), "no dtype \"F8_E4M3\"");
    assertRefused(file("{" + entry("b", "[1.5]", "[0,6]") + "}"), "\"1.5\"");
    assertRefused(
        file("{" + entry("b", "[" + "1,".repeat(64) + "1]", "[0,4]") + "}", 1), "64 axes");
    assertRefused(file("{'a':{'x':" + "[".repeat(100_000)), "not valid JSON");
    assertRefused(new Bytes().longs(5).text("{\"\377\"}").get(), "UTF-8");
  }

  @Test
  void metadataIsWrittenAndRead() throws IOException {
    Path file = folder.resolve("w.safetensors");
    Map<String, String> notes = Map.of("format", "pt", "\"\n", "é\0");
    Safetensors.save(mx, file, Map.of("a", mx.array(new int[] {1})), notes);

    assertThat(Safetensors.metadata(file)).isEqualTo(notes);
    assertThat(describe(mx.load(file))).containsExactly("a int32 (1,) [1]");
  }

  @Test
  void whatTheFormatCannotHoldLeavesNoFile() {
    for (String name : List.of("w.safetensors", "w.safetensors.index.json")) {
      Path file = folder.resolve(name);
      assertFails(IllegalArgumentException.class, () -> mx.save(file, csr()), "sparse");
      Map<String, NDArray> reserved = Map.of("__metadata__", mx.array(new int[] {1}));
      assertFails(IllegalArgumentException.class, () -> mx.save(file, reserved), "reserves");
    }
    assertThat(folder.toFile().list()).isEmpty();
  }

  @Test
  void aCheckpointIsSplitAndLoadedByItsIndexAlsoInAJar() throws IOException {
    Map<String, NDArray> arrays = new LinkedHashMap<>();
    for (int length : new int[] {5, 1, 2, 3}) {
      arrays.put("w" + length, mx.array(new Random(length).ints(length).toArray()));
    }
    Path index = folder.resolve("m.safetensors.index.json");
    Safetensors.saveSharded(mx, index, arrays, Map.of(), 12);

    assertThat(describe(mx.load(index))).isEqualTo(describe(arrays));
    assertThat(mx.load(folder.resolve("m-00002-of-00003.safetensors")).keySet())
        .containsExactly("w1", "w2");
    URI jar = URI.create("jar:" + folder.resolve("model.jar").toUri());
    try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", true))) {
      mx.save(files.getPath("m.safetensors.index.json"), arrays);
      assertThat(describe(mx.load(files.getPath("m.safetensors.index.json"))))
          .isEqualTo(describe(arrays));
    }
  }

  @Test
  void anIndexIsReadAsEditorsSaveIt() throws IOException {
    Files.write(
        folder.resolve("s"), file("{" + entry("b", "[]", "[8,12]") + "," + A + "}", 1, 2, 3));
    String json =
        "\r\n{\"metadata\": {\"total_size\": 8},\r\n\"weight_map\": {\"a\": \"./s\"}}\r\n";

    for (byte[] index : List.of(("\uFEFF" + json).getBytes(UTF_8), json.getBytes(UTF_16))) {
      assertThat(describe(mx.load(Files.write(folder.resolve("index"), index))))
          .containsExactly("a int32 (2,) [1, 2]", "b int32 () [3]")
          .inOrder();
    }
  }

  @Test
  void aBadIndexNamesTheShard() throws IOException {
    Path whole = Files.write(folder.resolve("whole"), file("{" + A + "}", 1, 2));
    Files.write(folder.resolve("cut"), file("{" + A + "}", 1));

    assertIndexRefused("'a':'whole','b':'whole'", "whole has no array \"b\"");
    assertIndexRefused("'a':'whole','b':'absent'", "absent is missing");
    assertIndexRefused("'a':'cut'", "cut: it is cut short");
    assertIndexRefused("'a':'index.json'", "index.json: it is not a");
    assertIndexRefused("'a':'../" + folder.getFileName() + "/whole'", "outside its folder");
    assertIndexRefused("'a':'" + whole + "'", "outside its folder");
    assertRefused("{\"weight_map\": {}}".getBytes(UTF_8), "load it from its Path");
  }

  private void assertIndexRefused(String entries, String reason) throws IOException {
    String json = ("{'weight_map':{" + entries + "}}").replace('\'', '"');
    Path index = Files.writeString(folder.resolve("index.json"), json);
    assertFails(IOException.class, () -> mx.load(index), index.toString(), reason);
  }
}
