package dev.typedmx.api;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Hand-written code knows operators by generated constants and groups, which the build checks. */
final class OperatorNamesTest {
  // Comments and characters are matched too, so that a quote in one starts no string.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)//[^\n]*|/\\*.*?\\*/|'(?:[^'\\\\]|\\\\.)++'"
              + "|\"\"\"(.*?)\"\"\"|\"((?:[^\"\\\\]|\\\\.)*+)\"");
  private static final Pattern WORD = Pattern.compile("\\w+");

  /** For each reason, the strings that it excuses, each after its class. */
  private static final Map<String, List<String>> EXCEPTIONS =
      Map.of(
          "A parameter's name or value, or a state's name, that an operator happens to have too",
          List.of(
              "PaddedVolumes pad",
              "Deconvolutions pad",
              "Poolings pad",
              "EarlyStrides pad",
              "EarlyStrides max",
              "EmptyBatches flatten",
              "Upgrades pad",
              "Upgrades max",
              "Upgrades sum",
              "Upgrades reverse",
              "OpenExtents repeat",
              "Lookups clip",
              "FusedConvolutions relu",
              "UpdateRule mean",
              "Distribution mean",
              "BatchNorm gamma",
              "GroupScales gamma",
              "Normalization gamma",
              "Role gamma",
              "Role (_quantize)?(_min|_max)?$",
              "Role (^|[_.])(weight|bias|gamma|beta|parameters|(moving|running)_(mean|var|inv_var|avg))\\\\d*"),
          "The call that made a layer, which is how the layer prints",
          List.of(
              "Nn flatten()",
              "Nn relu()",
              "Nn sigmoid()",
              "Nn softmax()",
              "Nn softsign()",
              "Nn tanh()"),
          "The end of a new node's name",
          List.of("Rewrites _copy"),
          "A prefix of a whole family, which says nothing of one operator",
          List.of("Upgrades _np_", "Upgrades _npi_"),
          "It must also find the gradients of users' operators, which are in no spec",
          List.of("GraphCheck _backward"));

  private static final Set<String> NAMES = new HashSet<>();

  @BeforeAll
  static void readNames() throws IOException {
    JsonObject spec = JsonParser.parseString(Files.readString(TestedLine.SPEC)).getAsJsonObject();
    for (JsonElement element : spec.getAsJsonArray("operators")) {
      JsonObject operator = element.getAsJsonObject();
      NAMES.add(operator.get("name").getAsString());
      if (operator.has("aliases")) {
        operator.getAsJsonArray("aliases").forEach(alias -> NAMES.add(alias.getAsString()));
      }
    }
  }

  @Test
  void noStringNamesAnOperator() throws IOException {
    Set<String> strings = strings();
    List<String> excused = EXCEPTIONS.values().stream().flatMap(List::stream).toList();
    assertWithMessage("The exceptions still needed")
        .that(strings)
        .containsAtLeastElementsIn(excused);

    strings.removeIf(found -> excused.contains(found) || !names(found.split(" ", 2)[1]));

    assertWithMessage("Strings to replace with Operators.OP_*, or a group in overrides/groups.json")
        .that(strings)
        .isEmpty();
  }

  /** No step of the build checks this table. */
  @Test
  @OnlyOn(line = "1.9", because = "2.0 dropped the loss heads")
  void lossHeadsAndTheirStepsAreOperators() throws IOException {
    Path table =
        Path.of("symbol-reader/src/main/resources/dev/typedmx/internal/symbol/loss-heads.json");
    for (JsonElement entry : JsonParser.parseString(Files.readString(table)).getAsJsonArray()) {
      JsonObject head = entry.getAsJsonObject();
      assertThat(head.keySet()).contains("why");
      for (JsonElement name : head.getAsJsonArray("operators")) {
        assertThat(NAMES).contains(name.getAsString());
      }
      for (JsonElement step : head.getAsJsonArray("steps")) {
        assertThat(NAMES).contains(step.getAsJsonObject().get("operator").getAsString());
      }
    }
  }

  @Test
  void findsNamesPrefixesAndPatternsButNotCommentsOrEnglish() {
    String source =
        """
        a("relu", '"', "_npi_r"); // "Pooling"
        /* "Pooling" */ b("softmax|x", "\\"RNN\\" needs", "Cast the sum", "_size");
        """;

    assertThat(literals(source).filter(OperatorNamesTest::names).toList())
        .containsExactly("relu", "_npi_r", "softmax|x", "\\\"RNN\\\" needs");
  }

  /** In a sentence, a plain word such as "sum" is taken for English. */
  private static boolean names(String literal) {
    boolean sentence = literal.contains(" ");
    return WORD.matcher(literal)
        .results()
        .map(MatchResult::group)
        .filter(word -> !(sentence && word.matches("[A-Z]?[a-z]+")))
        .anyMatch(
            word ->
                NAMES.contains(word)
                    || (word.matches("_\\w+") && NAMES.stream().anyMatch(n -> n.startsWith(word))));
  }

  private static Stream<String> literals(String source) {
    return TOKEN
        .matcher(source)
        .results()
        .map(token -> token.group(1) != null ? token.group(1) : token.group(2))
        .filter(Objects::nonNull);
  }

  /** Every string of the main code of both lines, after its class and a space. */
  private static Set<String> strings() throws IOException {
    Set<String> strings = new TreeSet<>();
    for (String module : List.of("", "line-1.9", "line-2.0", "symbol-reader")) {
      try (Stream<Path> files = Files.walk(Path.of(module, "src", "main", "java"))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          String type = file.getFileName().toString().replace(".java", " ");
          literals(Files.readString(file)).map(type::concat).forEach(strings::add);
        }
      }
    }
    return strings;
  }
}
