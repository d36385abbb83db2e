package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans every generated comment for Python. */
class JavaProseTest {
  private static final Path SOURCES =
      TestedLine.TARGET.resolve("generated-sources/annotations/dev/typedmx/api/ops");
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*(.*?)\\*/");

  /** Programs, formulas, addresses, and the lines whose job is to give native names. */
  private static final Pattern EXEMPT =
      Pattern.compile(
          "(?s)<pre class=\"example\">.*?</pre>|<(span|div) class=\"math\">.*?</\\1>|<a href.*?</a>"
              + "|<p class=\"names\">.*?\\n\\n|<dd class=\"native\">.*?</dd>|The native value .*"
              + "|<h4>Shapes</h4>.*?\\n\\n|\\{@link \\S+");

  private static final Pattern PYTHON =
      Pattern.compile(
          "\\b(?:None(?! of)|True(?! division)|False|ndarrays?|kwargs|ValueError|asnumpy|tuples?)\\b"
              + "|NDArray-or-Symbol|&gt;&gt;&gt;|\\w\\.(?:indices|indptr|ndim|stype)\\b(?!\\()|\\b(?:len|in range)\\("
              + "|\\b(?:mx\\.(?:nd|np|npx|sym|io)|mxnet|numpy|gluon|np|nd)\\.\\w"
              + "|(?<![\\w./])[a-z][a-z\\d]+_(?:[a-z]\\w+|[a-z]\\b)"
              + "|(?:=|\\bis|\\bto|\\{) ?'\\w+'"
              + "|\\b[a-z]\\w*\\(\\w+, [a-z]\\w*=[(\\[]");

  @Test
  void noCommentHasPython() throws IOException {
    Map<String, Set<String>> found = new TreeMap<>();
    List<Path> files;
    try (Stream<Path> listed = Files.list(SOURCES)) {
      files = listed.toList();
    }
    for (Path file : files) {
      for (String comment :
          COMMENT.matcher(Files.readString(file)).results().map(m -> m.group(1)).toList()) {
        for (String leftover : leftovers(comment.replaceAll("(?m)^ *\\* ?", ""))) {
          found
              .computeIfAbsent(leftover, key -> new TreeSet<>())
              .add(file.getFileName().toString());
        }
      }
    }

    assertThat(files.size()).isGreaterThan(200);
    assertWithMessage("Describe these in overrides/wording.json").that(found).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "If <code>num_filter</code> is 1",
        "If None, all axes",
        "set to True",
        "a tuple of ints",
        "data.ndim == 4",
        "as mx.nd.sum does",
        "when mode is 'lstm'",
        "<pre>tile(x, reps=(2,))</pre>"
      })
  void theScanSeesPython(String comment) {
    assertThat(leftovers(comment)).isNotEmpty();
  }

  @Test
  void anEntryHasJavasNamesTypesAndDefaults() throws IOException {
    String source = Files.readString(SOURCES.resolve("Npx.java"));

    assertThat(source).contains("<dt><code>numFilter : int (non-negative), required</code></dt>");
    assertThat(source).contains("<dd class=\"native\">Native name: <code>num_filter</code>.</dd>");
    assertThat(source).contains("{Mode.GRU, Mode.LSTM, Mode.RNN_RELU, Mode.RNN_TANH}, required");
    assertThat(source).contains("flatten : boolean, optional, default=true");
    assertThat(source).contains("optional, default=PoolType.MAX");
    assertThat(source).doesNotContain("<code>noBias</code> is set");
  }

  @Test
  void anOptionThatWeAddHasNoNativeName() throws IOException {
    String source = Files.readString(SOURCES.resolve("Np.java"));

    assertThat(source.contains("<dt><code>initial : long, optional")).isTrue();
    assertThat(source.contains("Native name: <code>initial_")).isFalse();
  }

  private static List<String> leftovers(String comment) {
    String text =
        EXEMPT.matcher(comment).replaceAll("").replaceAll("</?\\w[^>]*>", "").replace('\n', ' ');
    return PYTHON
        .matcher(text)
        .results()
        .map(
            m -> text.substring(Math.max(0, m.start() - 25), Math.min(text.length(), m.end() + 25)))
        .toList();
  }
}
