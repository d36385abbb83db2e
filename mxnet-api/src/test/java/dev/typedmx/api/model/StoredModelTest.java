package dev.typedmx.api.model;

import static com.google.common.truth.Truth.assertThat;

import dev.typedmx.NDArray;
import dev.typedmx.api.Model;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class StoredModelTest extends ModelFixture {
  @Tag("python")
  @Test
  void gluonImportsWhatIsExported() throws Exception {
    Symbol labelled =
        new Symbol()
            .op("FullyConnected", "fc", "data w", "num_hidden", "2", "no_bias", "True")
            .op("SoftmaxOutput", "out", "fc label");

    assertGluonImports(convnet(), "classic", "numpy");
    assertGluonImports(load(labelled.json("out"), Map.of("w", noise(2, 72))), "classic", "numpy");
  }

  @Test
  void aFailedExportLeavesTheFilesThatWereThere() throws IOException {
    Model model = convnet();
    Path out = Files.createDirectory(folder.resolve("out"));
    model.export(out.resolve("net"), 0);
    String before = Files.readString(out.resolve("net-symbol.json"));
    Model part = model.upTo("relu1");
    model.parameters().get("w1").close();

    assertFails(IllegalStateException.class, () -> part.export(out.resolve("net"), 0), "w1");
    assertFails(IOException.class, () -> part.export(out.resolve("absent/net"), 0), "absent");
    assertFails(IllegalArgumentException.class, () -> part.export(out.resolve("net"), -1), "-1");
    assertThat(Files.readString(out.resolve("net-symbol.json"))).isEqualTo(before);
    assertThat(out.toFile().list()).asList().containsExactly("net-symbol.json", "net-0000.params");
  }

  @Test
  void aSerializedModelOutlivesItsOriginal() throws Exception {
    Model model = convnet();
    NDArray x = noise(2, 2, 6, 6);
    float[] expected = predict(model, x);
    byte[] bytes = serialize(List.of(model, "what follows"));
    model.parameters().values().forEach(NDArray::close);
    model.close();

    List<?> read = (List<?>) deserialize(bytes);
    try (Model copy = (Model) read.get(0)) {
      assertThat(predict(copy, x)).isEqualTo(expected);
      assertThat(copy.auxiliaryStates()).hasSize(4);
    }
    assertThat(read.get(1)).isEqualTo("what follows");
  }

  @Test
  void aLaterOrDamagedSerialFormIsRefused() throws Exception {
    String stream = new String(serialize(convnet()), StandardCharsets.ISO_8859_1);
    byte[] later =
        stream.replace("w\4\0\0\0\1", "w\4\0\0\0\2").getBytes(StandardCharsets.ISO_8859_1);
    byte[] damaged =
        stream.replace("[[0, 0, 0]", "[[0, 7, 0]").getBytes(StandardCharsets.ISO_8859_1);

    assertFails(InvalidObjectException.class, () -> deserialize(later), "version 2");
    assertFails(IOException.class, () -> deserialize(damaged), "output 7");
  }

  static byte[] serialize(Object object) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(object);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    }
  }
}
