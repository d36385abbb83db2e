package dev.typedmx.codegen.symbol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.rules.Rules;
import dev.typedmx.internal.symbol.Node;
import dev.typedmx.internal.symbol.SymbolFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * The release of MXNet that the user's API is for.
 *
 * @param rules its operators' rules, by their native names
 * @param version as a graph's file writes it, where 1.5.0 is 10500
 */
record Library(Function<String, Optional<Rule>> rules, int version) {
  private static final String LINE = "dev.typedmx.internal.api.ApiLine";

  /** An entry of {@code changed-operators.json}: operators whose meaning changed in a release. */
  record Change(List<String> operators, int in) {}

  private static final List<Change> CHANGES = changes();

  /** The one on the class path. Without one, it has no rules. */
  static Library of(Elements elements) {
    int version =
        elements.getAllTypeElements(LINE).stream()
            .flatMap(line -> ElementFilter.fieldsIn(line.getEnclosedElements()).stream())
            .filter(field -> field.getSimpleName().contentEquals("GRAPH_VERSION"))
            .map(VariableElement::getConstantValue)
            .mapToInt(constant -> constant instanceof Integer number ? number : 0)
            .findAny()
            .orElse(0);
    return new Library(Rules.ofOperators(elements), version);
  }

  /** Loading keeps what a node meant to the release that wrote it, which no rule here describes. */
  Optional<Rule> ruleOf(Node node, SymbolFile file) {
    boolean changed =
        CHANGES.stream()
            .filter(change -> (file.version() < change.in) != (version < change.in))
            .anyMatch(change -> change.operators.contains(node.op()));
    return changed || !node.subgraphs().isEmpty() ? Optional.empty() : rules.apply(node.op());
  }

  private static List<Change> changes() {
    try (InputStream in =
        requireNonNull(Library.class.getResourceAsStream("changed-operators.json"))) {
      return List.of(new Gson().fromJson(new InputStreamReader(in, UTF_8), Change[].class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
