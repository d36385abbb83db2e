package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.Convention;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the Javadoc of one namespace's methods. */
final class MethodComments {
  private final Links links;

  /** The names that are in the search index already, each with the method that it leads to. */
  private final Set<String> indexed = new HashSet<>();

  MethodComments(Links links) {
    this.links = links;
  }

  String of(Method method, boolean withOptions, List<String> shapeRule, @Nullable Example example) {
    Documentation docs = method.documentation();
    Function<String, Optional<String>> mentions = links.from(method);
    Wording java = links.wording(method);
    RstDocument description = docs.description().edited(java);
    StringBuilder out = new StringBuilder();
    out.append(
        description.summary().isEmpty()
            ? "Calls the "
                + noun(method)
                + " "
                + Html.code(method.operator())
                + ".\n\n"
                + block(description, mentions)
            : description.toJavadoc(mentions) + "\n\n");
    docs.notes().forEach(note -> out.append(block(note.edited(java), mentions)));
    if (method.convention() == Convention.TORCH) {
      out.append(TorchWriter.forms(method));
    }
    overwritten(method.signature(), out);
    out.append(links.placement(method));
    if (example != null) {
      out.append(ExampleSection.of(example)).append(TypeSection.of(method, example, shapeRule));
    }
    names(method, out);
    if (!docs.entries().isEmpty()) {
      out.append("<h4>Parameters</h4>\n<dl class=\"parameters\">\n");
      for (Documentation.Entry entry : docs.entries()) {
        method.signature().arguments().stream()
            .filter(entry::isSuppliedBy)
            .forEach(argument -> out.append(Entries.item(method, entry, argument, links)));
      }
      out.append("</dl>\n\n");
    }
    out.append(example == null ? RuleWriter.comment(shapeRule) : "");
    for (Argument argument : method.signature().required()) {
      out.append("@param ").append(argument.name()).append(' ');
      out.append(Entries.brief(method, argument)).append('\n');
    }
    if (withOptions) {
      out.append("@param options ").append(options(method)).append('\n');
    }
    returns(method.signature(), withOptions)
        .ifPresent(text -> out.append("@return " + text + "\n"));
    RstDocument deprecation = docs.deprecation();
    if (deprecation != null) {
      out.append("@deprecated ").append(deprecation.edited(java).toFragment(mentions)).append('\n');
    }
    return out.toString();
  }

  private static String noun(Method method) {
    return switch (method.convention()) {
      case OPERATOR -> "operator";
      case COMPOSITE -> "composite";
      case LEGACY -> "legacy function";
      case TORCH -> "Torch function";
    };
  }

  private static String block(RstDocument text, Function<String, Optional<String>> mentions) {
    return text.isEmpty() ? "" : "<div class=\"prose\">" + text.toFragment(mentions) + "</div>\n\n";
  }

  private static void overwritten(Signature signature, StringBuilder out) {
    String names =
        signature.arguments().stream()
            .filter(a -> a.written() || a.equals(signature.into()))
            .map(a -> Html.code(a.name()))
            .collect(joining(", "));
    if (!names.isEmpty()) {
      out.append("<p><b>Changes in place:</b> ").append(names).append(".\n\n");
    }
  }

  private void names(Method method, StringBuilder out) {
    List<String> names = method.allNativeNames();
    out.append("<p class=\"names\">")
        .append(names.isEmpty() ? "Made of other operators" : "Native name: ")
        .append(names.stream().map(name -> searchable(name, method)).collect(joining(", ")))
        .append('.');
    String python = method.pythonName();
    if (python != null) {
      out.append("\nIn Python: ").append(searchable(python, method)).append('.');
    }
    List<Method> relatives = links.relatives(method);
    if (!relatives.isEmpty()) {
      out.append("\nSame operator: ").append(links.list(relatives)).append('.');
    }
    out.append("\n\n");
  }

  private String searchable(String name, Method method) {
    return name.matches("[\\w.]+") && indexed.add(name + " " + method.name())
        ? "<code>{@index " + name + " " + method.route() + "}</code>"
        : Html.code(name);
  }

  private String options(Method method) {
    if (method.convention() == Convention.TORCH) {
      return "a lambda that can add arguments and named parameters, and supply the outputs";
    }
    Signature signature = method.signature();
    List<String> setters =
        Stream.concat(
                signature.options().stream().map(Argument::name),
                signature.offersOut() ? Stream.of("out") : Stream.empty())
            .map(name -> links.setter(method, name))
            .toList();
    return (setters.size() == 1 ? "a lambda that can set " : "a lambda that sets any of\n    ")
        + String.join(",\n    ", setters);
  }

  private static Optional<String> returns(Signature signature, boolean withOptions) {
    Result result = signature.result();
    Argument into = signature.into();
    String orOut =
        withOptions && signature.offersOut() ? "; or <code>out</code>, if that is set" : "";
    if (result instanceof Result.Nothing) {
      return Optional.empty();
    }
    if (result instanceof Result.Truth) {
      return Optional.of("whether that is so");
    }
    if (into != null) {
      return Optional.of(Html.code(into.name()) + ", which holds the result" + orOut);
    }
    if (result instanceof Result.Parts parts) {
      return Optional.of(
          parts.parts().stream()
              .map(part -> Html.code(part.name()))
              .collect(joining(", ", "the outputs ", ", which the scope owns")));
    }
    return Optional.of(
        (result instanceof Result.Array ? "a new array" : "a new array for each output")
            + ", which the scope owns"
            + orOut);
  }
}
