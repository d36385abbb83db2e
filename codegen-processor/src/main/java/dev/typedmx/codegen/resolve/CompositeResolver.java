package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.overrides.ArgumentEdit.Use;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drafts the methods of a composite, whose form is all that is known of it.
 *
 * <p>A <em>composite</em> is a function that is made of several operators. An entry of the
 * top-level list {@code composites} declares it, and one static method is its body. It gets its
 * overloads, options class, Javadoc and index entry as an operator does.
 *
 * <pre>{@code
 * {
 *   "format": 1,
 *   "composites": [
 *     {
 *       "name": "standardize", "through": "Statistics.standardize",
 *       "why": "No operator both centres and scales.",
 *       "description": "Shifts and scales an array to mean 0 and variance 1.",
 *       "arguments": {
 *         "x": {"type": "NDArray", "description": "The values."},
 *         "epsilon": {"type": "double", "default": "1e-5", "description": "Added to the variance."}
 *       }
 *     }
 *   ]
 * }
 * }</pre>
 *
 * <p>That gives {@code standardize(x)} and {@code standardize(x, o -> o.epsilon(0.1).out(y))}. Both
 * call:
 *
 * <pre>{@code
 * static NDArray standardize(Scope scope, NDArray out, NDArray x, double epsilon)
 * }</pre>
 *
 * <p>The body receives the scope, which is to own the results; then {@code out}, which may be null,
 * if the method has that option; then the arguments, in the order in which they are declared. It
 * writes into {@code out} itself. For a record it returns a list. The compiler checks the call.
 *
 * <p>An entry needs {@code name}, {@code through} and {@code description}. It can have {@code
 * namespace}, {@code suffix}, {@code python}, {@code type}, {@code note}, {@code writes}, {@code
 * returns} and {@code out}, as an operator's entry can. By default it returns one array, and only
 * then can it have {@code out}. {@code returns} may also be {@code "boolean"}. Its {@code forms}
 * inherit its fields and arguments, and add their own after them. Methods that name one {@code
 * type} share that class, and must agree on its options and defaults.
 *
 * <p>An argument has these fields:
 *
 * <ul>
 *   <li>{@code name}, {@code description}: Its name and its text in Java.
 *   <li>{@code type}: {@code NDArray}, {@code NDArray[]} (a list), a native type, {@code
 *       double[][]} or a qualified Java type. {@code long...} is varargs, at the end of a method
 *       without options.
 *   <li>{@code choices}: An enum, nested in the options class: each constant's name and its
 *       description.
 *   <li>{@code default}: It is an option, with this boolean, number or enum's constant unless it is
 *       set.
 *   <li>{@code required}: {@code false} makes it an option that reaches the body as {@code null}
 *       unless it is set.
 *   <li>{@code value}: The caller does not see it, and the body always receives this.
 * </ul>
 *
 * <p>A type such as {@code double | NDArray as Operand} gives a method or setter for each
 * alternative, up to 64 methods. The body receives {@code Operand.of(value)}, where the class is
 * hand-written and named as for {@code through}. {@code choices} can be an alternative. A default
 * or fixed value has the first type.
 */
final class CompositeResolver {
  private static final int MAX_OVERLOADS = 64;

  private final Form form;
  private final Report report;
  private final List<CompositeArgument> declared;
  private final List<CompositeArgument> required;
  private final List<CompositeArgument> options;
  private final Result result;
  private final boolean offersOut;

  private CompositeResolver(Form form, Report report) {
    this.form = form;
    this.report = report;
    declared =
        form.arguments().keySet().stream()
            .flatMap(key -> CompositeArgument.of(key, form, report).stream())
            .toList();
    required = declared.stream().filter(a -> a.use() instanceof Use.Required).toList();
    options = declared.stream().filter(a -> a.use() instanceof Use.Option).toList();
    result = requireNonNullElse(form.returns(), new Result.Array());
    offersOut = requireNonNullElse(form.out(), result instanceof Result.Array);
  }

  /** One draft for each way to choose among the types of the required arguments. */
  static List<Draft> resolve(
      Form form, Placement.Place place, @Nullable String pythonName, Report report) {
    CompositeResolver resolver = new CompositeResolver(form, report);
    resolver.checkFields();
    if (!resolver.isWhole()) {
      return List.of();
    }
    // No operator has a dot in its name, so nothing that is known of one applies to this.
    String name = place.namespace().path() + "." + place.name();
    Declaration entry =
        new Declaration(
            form.where(), Registry.COMPOSITES, name, List.of(), "", List.of(), null, null, null);
    Documentation documentation = resolver.documentation();
    return resolver.overloads().stream()
        .map(
            row ->
                new Draft(
                    form.where(),
                    entry,
                    name,
                    place.namespace(),
                    place.name(),
                    requireNonNullElse(form.suffix(), ""),
                    pythonName,
                    form.type(),
                    OutMode.USUAL,
                    resolver.signature(row),
                    documentation))
        .toList();
  }

  /** Whether it has all that no operator is there to supply. */
  private boolean isWhole() {
    boolean whole = has("name", form.name(), "a name in Python's style");
    whole &= has("through", form.through(), "the class and static method that are its body");
    whole &= has("description", form.description(), "a sentence or more");
    return whole;
  }

  private boolean has(String field, @Nullable String value, String advice) {
    if (value == null) {
      report.add(form.where(), Problem.MISSING_FIELD, field, advice);
    }
    return value != null;
  }

  private void checkFields() {
    if (Stream.of(
            form.inputs(),
            form.positional(),
            form.into(),
            form.outMode(),
            form.builder(),
            form.summary())
        .anyMatch(Objects::nonNull)) {
      refuse(
          "\"inputs\", \"positional\", \"into\", \"outMode\", \"builder\" or \"summary\"",
          "remove them, since they change what a library declares");
    }
    if (offersOut && !(result instanceof Result.Array)) {
      refuse("\"out\" unless it returns one array", "remove it");
    }
    boolean lambda = offersOut || !options.isEmpty();
    if (declared.stream()
        .anyMatch(
            a ->
                a.varargs()
                    && (lambda || required.indexOf(a) != Math.max(0, required.size() - 1)))) {
      refuse(
          "\"long...\" except at the end of its method",
          "make it the last required argument, with no options and \"out\": false");
    }
    Set<String> keys = form.arguments().keySet();
    form.writes().stream()
        .filter(key -> !keys.contains(key))
        .forEach(key -> report.noMatch(form.whereOf("writes"), key, "argument", keys));
  }

  private List<List<Argument>> overloads() {
    List<List<Argument>> rows = List.of(List.of());
    for (CompositeArgument next : required) {
      List<Argument> ways =
          next.argument().type().alternatives().stream().map(next.argument()::as).toList();
      rows =
          rows.stream()
              .flatMap(
                  row ->
                      ways.stream()
                          .map(way -> Stream.concat(row.stream(), Stream.of(way)).toList()))
              .toList();
      if (rows.size() > MAX_OVERLOADS) {
        refuse("more than " + MAX_OVERLOADS + " overloads", "make options of some arguments");
        return List.of();
      }
    }
    return rows;
  }

  private Signature signature(List<Argument> byPosition) {
    Map<String, String> literals = new HashMap<>();
    declared.forEach(
        a ->
            Optional.ofNullable(a.literal())
                .ifPresent(text -> literals.put(a.argument().key(), text)));
    Body body =
        new Body(
            arguments(declared),
            Map.copyOf(literals),
            required.stream().anyMatch(CompositeArgument::varargs));
    return new Signature(
        byPosition,
        arguments(options),
        List.of(),
        result,
        null,
        offersOut,
        form.through(),
        List.of(),
        body);
  }

  private Documentation documentation() {
    return new Documentation(
        RstDocument.parse(requireNonNull(form.description())),
        form.notes().stream().map(RstDocument::parse).toList(),
        null,
        Stream.concat(required.stream(), options.stream()).map(CompositeArgument::entry).toList(),
        List.of());
  }

  private static List<Argument> arguments(List<CompositeArgument> declared) {
    return declared.stream().map(CompositeArgument::argument).toList();
  }

  private void refuse(String what, String fix) {
    report.add(form.where(), Problem.UNSENDABLE, "a composite", what, fix);
  }
}
