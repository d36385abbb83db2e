package dev.typedmx.api.site;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.api.ApiModel;
import dev.typedmx.api.OnlyOn;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Namespace;
import dev.typedmx.codegen.spec.Convention;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Compares each method's entries with what Python's {@code build_param_doc} gives, and its comment
 * with those entries.
 */
@Tag("python")
@OnlyOn(line = "2.0", because = "It compares with 2.0's Python binding")
class ParameterEntriesTest {
  private static final Path SOURCES = Path.of("line-2.0/target/generated-sources/annotations");

  private record Entry(String name, String type, String words) {
    static Entry of(String term, String description) {
      String[] parts = term.split(" : ", 2);
      return new Entry(parts[0], parts[1].replaceAll("\\s+", " ").strip(), letters(description));
    }
  }

  private static JsonObject python;
  private static final Set<String> OVERRIDDEN = new HashSet<>();

  @BeforeAll
  static void askPython() throws Exception {
    Process process =
        new ProcessBuilder(
                System.getProperty("typedmx.python", "python3"),
                "line-2.0/src/test/resources/site/param_docs.py",
                "line-2.0/target/spec.json")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).isEqualTo(0);
    python = JsonParser.parseString(output).getAsJsonObject();
    try (Stream<Path> files = Files.walk(Path.of("overrides"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        collectDescriptions("", JsonParser.parseString(Files.readString(file)));
      }
    }
  }

  private static void collectDescriptions(String owner, JsonElement json) {
    if (json.isJsonArray()) {
      json.getAsJsonArray().forEach(item -> collectDescriptions(owner, item));
    } else if (json instanceof JsonObject object) {
      object.asMap().forEach((key, value) -> collectDescriptions(key, value));
      if (object.has("description")) {
        OVERRIDDEN.add(owner + " " + letters(object.get("description").toString()));
      }
    }
  }

  @Test
  void everyOperatorMethodAndBuilderHasPythonsEntries() throws IOException {
    List<String> differences = new ArrayList<>();
    int compared = 0;
    for (Namespace namespace : ApiModel.API.namespaces()) {
      Iterator<String> comments = comments(namespace).iterator();
      for (Method method : namespace.methods()) {
        boolean twice = method.signature().offersOut() || !method.signature().options().isEmpty();
        for (int overload = twice ? 2 : 1; overload > 0; overload--) {
          assertShown(method, comments.next());
        }
        if (method.convention() != Convention.COMPOSITE) {
          compared +=
              compare(
                  method,
                  method.convention() == Convention.OPERATOR ? "operators" : "legacyFunctions",
                  differences);
        }
      }
      for (Builder builder : ApiModel.API.buildersOf(namespace)) {
        assertShown(builder.method(), comments.next());
        compared += compare(builder.method(), builder.registry(), differences);
      }
      assertWithMessage(namespace.type()).that(comments.hasNext()).isFalse();
    }

    assertThat(differences).isEmpty();
    assertThat(compared).isGreaterThan(2500);
  }

  /**
   * Each argument has a term of Python's form, in the entries' order, and keeps its native name.
   */
  private static void assertShown(Method method, String comment) {
    Iterator<Element> terms =
        Jsoup.parse(comment.replaceAll("(?m)^ *\\* ?", "")).select("dl.parameters > dt").iterator();
    for (Documentation.Entry entry : method.documentation().entries()) {
      for (Argument argument : method.signature().arguments()) {
        if (entry.isSuppliedBy(argument)) {
          Element term = terms.next();
          boolean option = method.signature().options().contains(argument);
          assertWithMessage(method.id())
              .that(term.text())
              .matches(
                  argument.name() + " : .+, " + (option ? "optional(, default=.+)?" : "required"));
          if (entry.isNative() && !argument.name().equals(entry.key())) {
            assertWithMessage(method.id())
                .that(term.nextElementSiblings().select("dd.native code").first().text())
                .isEqualTo(entry.key());
          }
        }
      }
    }
    assertWithMessage(method.id()).that(terms.hasNext()).isFalse();
  }

  /** What the caller cannot give is hidden, but a list of inputs can be given under other names. */
  private static int compare(Method method, String registry, List<String> differences) {
    String where = method.route();
    List<Entry> shown =
        method.documentation().entries().stream()
            .map(e -> Entry.of(e.key() + " : " + e.type(), e.description()))
            .toList();
    List<Entry> all = expected(registry, method.operator());
    Set<String> given = method.signature().arguments().stream().map(Argument::key).collect(toSet());
    Set<String> shownNames = shown.stream().map(Entry::name).collect(toSet());
    Set<String> nativeNames = all.stream().map(Entry::name).collect(toSet());
    List<Entry> expected =
        all.stream()
            .filter(
                e ->
                    given.contains(e.name())
                        || (e.type().endsWith("[]")
                            && e.type().contains("Symbol")
                            && shownNames.contains(e.name())))
            .toList();
    // An override can add an argument that the library takes and does not declare.
    List<Entry> actual =
        shown.stream()
            .filter(e -> nativeNames.contains(e.name()) || !given.contains(e.name()))
            .toList();
    if (actual.size() != expected.size()) {
      differences.add(where + ": " + actual + " for " + expected);
      return 0;
    }
    for (int i = 0; i < actual.size(); i++) {
      if (!agree(actual.get(i), expected.get(i))) {
        differences.add(where + ": " + actual.get(i) + " for " + expected.get(i));
      }
    }
    return actual.size();
  }

  private static boolean agree(Entry shown, Entry expected) {
    boolean repaired =
        expected.type().startsWith(",")
            && !shown.type().startsWith(",")
            && shown.type().endsWith(expected.type());
    return shown.name().equals(expected.name())
        && (repaired || (shown.type().equals(expected.type()) && !shown.type().startsWith(",")))
        && (shown.words().equals(expected.words())
            || OVERRIDDEN.contains(shown.name() + " " + shown.words()));
  }

  private static List<Entry> expected(String registry, String name) {
    return python.getAsJsonObject(registry).getAsJsonArray(name).asList().stream()
        .map(entry -> (entry.getAsString() + "\n").split("\n", 2))
        .map(lines -> Entry.of(lines[0], lines[1]))
        .toList();
  }

  private static List<String> comments(Namespace namespace) throws IOException {
    if (namespace.isRoot()) {
      return List.of();
    }
    String file =
        ApiModel.API.layout().apiPackage().replace('.', '/') + "/" + namespace.type() + ".java";
    return Stream.of(Files.readString(SOURCES.resolve(file)).split("\\*/", -1))
        .filter(comment -> comment.contains("<p class=\"names\">"))
        .toList();
  }

  /** What is left of a text whether it is marked up as reStructuredText or as HTML. */
  private static String letters(String text) {
    // The C++ compiler took the starts of the TeX commands for alpha and beta as escapes.
    return text.replace('\007', 'a')
        .replace('\b', 'b')
        .replaceAll(":(math|func|class):", "")
        .replaceAll("[^A-Za-z\\d]", "");
  }
}
