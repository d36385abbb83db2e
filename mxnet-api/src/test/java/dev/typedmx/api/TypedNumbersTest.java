package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.jna.NativeLibrary;
import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Numbers reach MXNet intact through the typed methods, or are refused. */
class TypedNumbersTest {
  private final MX mx = MX.open();

  @AfterEach
  void close() {
    mx.close();
  }

  @ParameterizedTest
  @ValueSource(
      doubles = {
        0.1,
        1.0 / 3,
        -1e-300,
        Double.MAX_VALUE,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Float.MAX_VALUE,
        Float.MIN_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
      })
  void aDoubleArrivesExactly(double value) {
    NDArray one = mx.array(new double[] {1});
    NDArray target = mx.array(new double[] {1});
    mx.set(target, value, Index.mask(mx.array(new boolean[] {true})));

    assertThat(mx.np().multiply(one, value).item()).isEqualTo(value);
    assertThat(mx.nd().multiply(value, one).item()).isEqualTo(value);
    assertThat(mx.np().full(Shape.of(1), value, o -> o.dtype(DType.FLOAT64)).item())
        .isEqualTo(value);
    assertThat(target.item()).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(
      floats = {
        0.1f,
        Float.MAX_VALUE,
        Float.MIN_VALUE,
        Float.MIN_NORMAL,
        1e-40f,
        Float.POSITIVE_INFINITY
      })
  void aFloatParameterArrivesExactly(float value) {
    NDArray infinity = mx.array(new float[] {Float.POSITIVE_INFINITY});

    assertThat(mx.nd().clip(infinity, 0, value).toFloatArray()).isEqualTo(new float[] {value});
  }

  @Test
  void aNumberThatCannotArriveIsRefused() {
    NDArray zero = mx.array(new long[] {0});

    assertThat(mx.nd().add(zero, 1L << 53).toLongArray()).isEqualTo(new long[] {1L << 53});
    assertThrows(IllegalArgumentException.class, () -> mx.nd().add(zero, (1L << 53) + 1));
    assertThrows(
        IllegalArgumentException.class, () -> mx.nd().clip(mx.array(new float[] {1}), 0, 1e39));
  }

  @Test
  void aLongAbove2To53FillsAnArrayExactly() {
    assertThat(mx.np().full(Shape.of(1), Long.MAX_VALUE - 1).toLongArray())
        .isEqualTo(new long[] {Long.MAX_VALUE - 1});
  }

  @Test
  void aDecimalCommaInJavaAndInCChangesNothing(@TempDir Path folder) throws Exception {
    Files.write(
        Files.createDirectory(folder.resolve("de_DE")).resolve("LC_NUMERIC"), germanNumbers());

    String output =
        ChildJvm.run(
            folder,
            Map.of("LANG", "C", "LC_NUMERIC", "de_DE", "LOCPATH", folder.toString()),
            "-Duser.language=de",
            "-Duser.country=DE",
            AddInGerman.class.getName());

    assertThat(output.lines().toList()).containsExactly("0,5 0.5", "[2.] [2.] [0.7]").inOrder();
  }

  static final class AddInGerman {
    public static void main(String[] args) {
      // The first line shows that both Java and C expect a comma.
      double fromC =
          NativeLibrary.getInstance("c").getFunction("atof").invokeDouble(new Object[] {"0,5"});
      System.out.println(String.format("%.1f", 0.5) + " " + fromC);
      try (MX mx = MX.open()) {
        NDArray x = mx.array(new float[] {1.3f});
        System.out.println(
            mx.np().add(x, 0.7) + " " + mx.nd().add(x, 0.7) + " " + mx.nd().clip(x, 0.1, 0.7));
      }
    }
  }

  /** glibc's compiled form of a numeric locale, so that the machine need not have one installed. */
  private static byte[] germanNumbers() {
    // The decimal mark, thousands mark and grouping; both marks again as wide characters; charset.
    List<String> values =
        List.of(",\0\0\0", ".\0\0\0", "\3\3\0\0", ",\0\0\0", ".\0\0\0", "UTF-8\0");
    ByteBuffer file = ByteBuffer.allocate(64).order(ByteOrder.nativeOrder());
    file.putInt(0x20031114).putInt(values.size());
    for (int i = 0; i < values.size(); i++) {
      file.putInt(Integer.BYTES * (2 + values.size() + i));
    }
    values.forEach(value -> file.put(value.getBytes(UTF_8)));
    return file.array();
  }
}
