package dev.typedmx.codegen.index;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Namespace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Reads the methods that a namespace inherits. */
final class HandWritten {
  private static final Pattern INNERMOST_TAG = Pattern.compile("\\{@(\\w+)\\s*([^{}]*)}");

  private HandWritten() {}

  static List<IndexRow> rows(Namespace namespace, String className, Elements elements) {
    List<IndexRow> rows = new ArrayList<>();
    TypeElement type = elements.getTypeElement(className);
    while (type != null && type.getSuperclass() instanceof DeclaredType parent) {
      for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
        if (method.getModifiers().contains(Modifier.PUBLIC)) {
          rows.add(row(namespace, method, elements));
        }
      }
      type = (TypeElement) parent.asElement();
    }
    return rows;
  }

  private static IndexRow row(Namespace namespace, ExecutableElement method, Elements elements) {
    String comment = requireNonNullElse(elements.getDocComment(method), "");
    String name = method.getSimpleName().toString();
    return new IndexRow(
        name,
        method.getParameters().stream().map(p -> p.getSimpleName().toString()).toList(),
        anchor(method),
        List.of(),
        pythonName(namespace, name),
        summary(comment),
        elements.isDeprecated(method));
  }

  /** As Javadoc writes it: the name, and the parameters' types without arguments or annotations. */
  private static String anchor(ExecutableElement method) {
    String types =
        method.getParameters().stream()
            .map(parameter -> parameter.asType().toString().replaceAll("<.*>|@[\\w.]+|\\s", ""))
            .collect(joining(","));
    String written = method.isVarArgs() ? types.replaceFirst("\\[]$", "...") : types;
    return method.getSimpleName() + "(" + written.replace("[]", "%5B%5D") + ")";
  }

  private static String pythonName(Namespace namespace, String name) {
    String snake = name.replaceAll("(?<=[a-z\\d])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);

    return namespace.python() == null ? "" : namespace.python() + "." + snake;
  }

  /** The first sentence as plain text. The compiler's own parser is not open to every processor. */
  private static String summary(String comment) {
    String text = comment.split("(?m)^\\s*@|<p[ >]|<pre", 2)[0].replaceAll("</?[a-z]+>", "");
    while (INNERMOST_TAG.matcher(text).find()) {
      text =
          INNERMOST_TAG
              .matcher(text)
              .replaceAll(tag -> Matcher.quoteReplacement(plain(tag.group(1), tag.group(2))));
    }
    return text.replaceAll("\\s+", " ")
        .strip()
        .split("(?<=\\.) ", 2)[0]
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&amp;", "&");
  }

  private static String plain(String tag, String content) {
    return switch (tag) {
      case "return" -> "Returns " + content + ".";
      case "link", "linkplain" ->
          content.replaceFirst("^[\\w.#]++(\\([^)]*\\))?\\s+(?=\\S)", "").replaceFirst("^#", "");
      default -> content;
    };
  }
}
