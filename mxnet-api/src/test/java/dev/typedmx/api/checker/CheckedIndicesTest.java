package dev.typedmx.api.checker;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.Index;
import dev.typedmx.api.MX;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checker must give random indices the very shape that {@code mx.get} does, or refuse too. */
class CheckedIndicesTest {
  private static final int CALLS = 500;

  private final Random random = new Random(1);

  private record Drawn(String text, Index index) {}

  @Test
  void agreeWithTheLibrary(@TempDir Path folder) {
    // An expect that cannot hold makes the checker say what it knows.
    StringBuilder text =
        new StringBuilder(
            "class Gets { void all(MX mx, @Shaped(\"int32[2, 3, 4]\") NDArray a) {\n");
    List<String> calls = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    try (MX mx = MX.open()) {
      NDArray a = mx.array(new int[24], Shape.of(2, 3, 4));
      while (calls.size() < CALLS) {
        List<Drawn> indices = random.ints(random.nextInt(5), 0, 9).mapToObj(this::draw).toList();
        StringJoiner call = new StringJoiner(", ", "mx.get(", ").expect(\"bool\");\n").add("a");
        indices.forEach(index -> call.add("Index." + index.text));
        if (indices.stream().filter(index -> index.text.equals("ellipsis()")).count() < 2) {
          calls.add(call.toString());
          text.append(call);
          expected.add(outcome(mx, a, indices.stream().map(Drawn::index).toArray(Index[]::new)));
        }
      }
    }

    List<Javac.Message> messages =
        Javac.compile(folder, List.of("-proc:none"), Javac.source("Gets", text + "}}"));

    assertThat(messages).hasSize(CALLS);
    for (int i = 0; i < CALLS; i++) {
      assertWithMessage("%s", calls.get(i)).that(messages.get(i).text()).contains(expected.get(i));
    }
  }

  private static String outcome(MX mx, NDArray a, Index[] indices) {
    try (NDArray result = mx.get(a, indices)) {
      return "it is " + ArrayType.of(result.dtype(), result.shape()) + " (from get";
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return "get needs";
    }
  }

  private Drawn draw(int kind) {
    int x = random.nextInt(11) - 5;
    int y = random.nextInt(11) - 5;
    int step = (random.nextInt(3) + 1) * (random.nextBoolean() ? 1 : -1);
    int count = random.nextInt(3) + 1;
    return switch (kind) {
      case 0 -> new Drawn("at(%s)".formatted(x / 2), Index.at(x / 2));
      case 1 -> new Drawn("all().step(%s)".formatted(step), Index.all().step(step));
      case 2 -> new Drawn("range(%s, %s)".formatted(x, y), Index.range(x, y));
      case 3 -> new Drawn("range(%s, %s, %s)".formatted(x, y, step), Index.range(x, y, step));
      case 4 -> new Drawn("from(%s).step(%s)".formatted(x, step), Index.from(x).step(step));
      case 5 -> new Drawn("to(%s).step(%s)".formatted(x, step), Index.to(x).step(step));
      case 6 -> new Drawn("newAxis()", Index.newAxis());
      case 7 -> new Drawn("ellipsis()", Index.ellipsis());
      default -> new Drawn("array(new long[%s])".formatted(count), Index.array(new long[count]));
    };
  }
}
