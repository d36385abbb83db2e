package dev.typedmx.codegen.prose;

import static java.util.regex.Matcher.quoteReplacement;

import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.rst.Editor;
import dev.typedmx.codegen.rst.RstDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewords what is said of one method: its arguments, choices and neighbours get their Java names,
 * and what a reader could not write in Java goes.
 */
public final class Wording implements Editor {
  /** A word in quotes, a name in one of Python's modules, or any other word. */
  private static final Pattern WORD =
      Pattern.compile(
          "(?<!\\w)(['\"])(\\w++)\\1"
              + "|(?<![\\w./])((?:mx|mxnet|nd|np|npx|sparse)(?:\\.[A-Za-z_]\\w*+){1,4})"
              + "|(?<!\\w)\\w++");

  /** A session, or a call with its printed result. The method's Java example takes their place. */
  private static final Pattern PYTHON =
      Pattern.compile(
          "(?m)>>>|\\b(?:mx|mxnet|np|nd)\\.[a-z_]++\\b(?!\\(\\))|=\\s*+(?:array\\()?\\[[-\\[ ]*+\\d");

  /** Such as {@code abs(csr) = csr}. */
  private static final Pattern STORAGE_RULE =
      Pattern.compile("\\) = (?:default|dense|row_sparse|csr)\\b");

  private final Glossary glossary;
  private final List<String> hidden;
  private final boolean takesNulls;

  private Wording(Method method, Function<String, Optional<String>> methods) {
    glossary = new Glossary(method, methods);
    hidden = method.documentation().hidden().stream().filter(key -> key.contains("_")).toList();
    takesNulls =
        method.signature().arguments().stream()
            .anyMatch(argument -> argument.type() == ValueType.Plain.NULLABLE_LONGS);
  }

  /** For a text that mentions no other method. */
  public static Wording of(Method method) {
    return new Wording(method, name -> Optional.empty());
  }

  /**
   * For any text.
   *
   * @param methods gives the Java name for another method's native or Python one
   */
  public static Wording of(Method method, Function<String, Optional<String>> methods) {
    return new Wording(method, methods);
  }

  /** A description, from its reStructuredText. */
  public RstDocument document(String source) {
    return RstDocument.parse(source).edited(this);
  }

  /** Words that have no markup. */
  public String plain(String text) {
    return String.join("", prose(text).stream().map(Piece::text).toList());
  }

  /** An expression or a formula. */
  public String code(String text) {
    boolean ofStorage = STORAGE_RULE.matcher(text).find();
    return WORD.matcher(text)
        .replaceAll(
            word ->
                quoteReplacement(
                    switch (word.group()) {
                      case "True" -> "true";
                      case "False" -> "false";
                      case "None" -> takesNulls ? "null" : "unset";
                      default ->
                          name(word, ofStorage)
                              .or(() -> glossary.argument(word.group()))
                              .orElse(word.group().replace('\'', '"'));
                    }));
  }

  private Optional<String> name(MatchResult word, boolean ofStorage) {
    if (word.group(2) != null) {
      return glossary.quoted(word.group(2)).or(() -> glossary.underscored(word.group(2)));
    } else if (word.group(3) != null) {
      return glossary.method(word.group(3));
    }
    return Glossary.storage(word.group())
        .filter(constant -> ofStorage)
        .or(() -> glossary.underscored(word.group()));
  }

  @Override
  public List<Piece> prose(String source) {
    if (STORAGE_RULE.matcher(source).find()) {
      return List.of(Piece.prose(code(source)));
    }
    String text = Phrases.inJava(source);
    List<Piece> pieces = new ArrayList<>();
    int done = 0;
    for (Matcher word = WORD.matcher(text); word.find(); ) {
      Optional<String> name = name(word, false);
      if (name.isPresent()) {
        pieces.add(Piece.prose(text.substring(done, word.start())));
        pieces.add(Piece.code(name.get(), word.group()));
        done = word.end();
      }
    }
    pieces.add(Piece.prose(text.substring(done)));
    return pieces;
  }

  @Override
  public Piece marked(String code, String mention) {
    if (code.equals("None") && !takesNulls) {
      return Piece.prose("not set");
    }
    Optional<String> choice = term(code).filter(name -> glossary.argument(code).isEmpty());
    return choice.isPresent()
        ? Piece.code(choice.get(), "")
        : Piece.code(
            glossary.argument(code).or(() -> glossary.method(mention)).orElseGet(() -> code(code)),
            mention);
  }

  @Override
  public Optional<String> term(String text) {
    return glossary.argument(text).or(() -> glossary.choice(text));
  }

  @Override
  public Optional<String> literal(String text) {
    return PYTHON.matcher(text).find()
        ? Optional.empty()
        : Optional.of(
            code(text)
                .replaceAll(" ?\\*\\* ?", "^")
                .replaceAll("\\bfor row in (\\w+)\\.indices\\b", "for each row that $1 stores")
                .replaceAll("(?m)^( *)for (\\w+ in )", "$1for each $2"));
  }

  /** A sentence about a parameter that the method sets by itself is no use to its caller. */
  @Override
  public boolean keeps(String sentence) {
    return hidden.isEmpty()
        || WORD.matcher(sentence)
            .results()
            .noneMatch(word -> hidden.contains(word.group(word.group(2) == null ? 0 : 2)));
  }
}
