package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.Tree;
import dev.typedmx.ArrayType;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.Str;
import dev.typedmx.codegen.checker.facts.Fact.Unknown;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.facts.Names;
import dev.typedmx.codegen.checker.facts.Origin;
import dev.typedmx.codegen.checker.state.Annotations;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Checks {@code @Shaped} and {@code expect} where a value is given, and tells what they promise.
 */
public final class Contracts {
  /** One array that must be of a type. */
  private record Claim(String label, ArrayType type, Fact array) {}

  private final Run run;
  private final Catalogue catalogue;

  Contracts(Run run, Catalogue catalogue) {
    this.run = run;
    this.catalogue = catalogue;
  }

  /** Reports a malformed annotation on a declaration. */
  public void validate(Element element, Tree tree) {
    Optional<List<String>> texts = Annotations.strings(element, Declared.ANNOTATION);
    // A record's constructor repeats its components, which are reported as fields.
    if (texts.isEmpty()
        || isBroken(element, texts.get())
        || Declarations.component(element)
            .flatMap(c -> Annotations.strings(c, Declared.ANNOTATION))
            .equals(texts)) {
      return;
    }
    try {
      Declared.of(element);
    } catch (IllegalArgumentException e) {
      run.report(
          Finding.Tag.ANNOTATION,
          tree,
          "The @Shaped of %s is wrong. %s".formatted(element.getSimpleName(), e.getMessage()));
    }
  }

  /** Whether javac has already objected to it. */
  private static boolean isBroken(Element element, List<String> texts) {
    TypeMirror type = Declared.typeOf(element);
    return texts.contains("<error>")
        || Stream.concat(Stream.of(type), ApiTypes.arguments(type).stream())
            .anyMatch(part -> part.getKind() == TypeKind.ERROR);
  }

  /** What a parameter is inside its method, where each name stands for every size. */
  public Fact parameter(VariableElement parameter, Fact given, Tree tree) {
    Optional<Declared> declared = catalogue.declared(parameter);
    if (declared.isEmpty()) {
      return given;
    }
    run.hasNames = true;
    if (!(given instanceof Unknown)) {
      check(
          "the lambda",
          claims(declared.get(), parameter.getSimpleName().toString(), given),
          new Binding(),
          tree);
    }
    return promised(
        declared.get(),
        given,
        given instanceof Unknown ? Size::named : name -> Open.UNKNOWN,
        new Origin("@Shaped", tree));
  }

  /** What a field is. Its names are not those of the method that reads it. */
  public Fact field(VariableElement field, Fact known, Tree tree) {
    Optional<Declared> declared = catalogue.declared(field);
    if (declared.isEmpty()) {
      return known;
    }
    Origin origin = new Origin("the field " + field.getSimpleName(), tree);
    return promised(declared.get(), known, name -> Open.UNKNOWN, origin);
  }

  public void checkField(VariableElement field, Fact value, Tree tree) {
    Optional<Declared> declared = catalogue.declared(field);
    if (declared.isPresent()) {
      String name = field.getSimpleName().toString();
      check("@Shaped", claims(declared.get(), name, value), new Binding(), tree);
    }
  }

  /** The names that the parameters declare are bound already, and any other is free. */
  public void checkResult(ExecutableElement method, Fact value, Tree statement) {
    Optional<Declared> declared = catalogue.declared(method);
    if (declared.isPresent()) {
      Binding binding = new Binding();
      method.getParameters().stream()
          .flatMap(parameter -> catalogue.declared(parameter).stream())
          .flatMap(each -> each.types().stream())
          .flatMap(type -> Binding.namesIn(type).stream())
          .forEach(
              name ->
                  binding.bind(
                      name, run.testedNames.contains(name) ? Open.UNKNOWN : Size.named(name)));
      check(
          method.getSimpleName().toString(),
          claims(declared.get(), "its result", value),
          binding,
          statement);
    }
  }

  /** Checks the arguments of any method, and gives its result. */
  Fact call(Invocation call, Lifetimes lifetimes) {
    List<Claim> claims = new ArrayList<>();
    for (int i = 0; i < call.arguments().size(); i++) {
      VariableElement parameter = call.method().getParameters().get(i);
      Optional<Declared> declared = catalogue.declared(parameter);
      if (declared.isPresent()) {
        String name = parameter.getSimpleName().toString();
        // A class file need not keep the names.
        claims.addAll(
            claims(
                declared.get(),
                name.matches("arg\\d+") ? "argument " + (i + 1) : name,
                call.argument(i)));
        lifetimes.checkArgument(call, i);
      }
    }
    if (claims.isEmpty() && catalogue.declared(call.method()).isEmpty()) {
      return UNKNOWN;
    }
    Binding binding = new Binding();
    boolean fits = check(call.name(), claims, binding, call.tree());
    return catalogue
        .declared(call.method())
        .map(d -> promised(d, UNKNOWN, fits ? binding::size : name -> Open.UNKNOWN, call.origin()))
        .orElse(UNKNOWN);
  }

  /** It is checked when it runs, so it may ask more than is known, and even fix a name's size. */
  Fact expect(Invocation call) {
    Fact given = call.receiver();
    if (!(call.argument(0) instanceof Str text)) {
      run.testedNames.addAll(Names.in(given));
      return given;
    }
    ArrayType type;
    try {
      type = ArrayType.parse(text.value());
    } catch (IllegalArgumentException e) {
      run.report(Finding.Tag.SHAPE, call.tree(), "expect is given no type. " + e.getMessage());
      return given;
    }
    run.hasNames = true;
    Fact numbers = Names.blanked(given, name -> true);
    Binding binding = new Binding();
    if (!check("expect", List.of(new Claim("the array", type, numbers)), binding, call.tree())) {
      return given.mapArrays(array -> array.with(Array.ANY));
    }
    binding.learn(List.of(type), List.of(Values.type(given)));
    for (String name : Binding.namesIn(type)) {
      if (binding.size(name) instanceof Size size && !size.equals(Size.named(name))) {
        // The name is another for a size that is known, so it does not stand for every size.
        run.testedNames.add(name);
      }
      binding.bind(name, Size.named(name));
    }
    if (binding.misfit(type, Values.type(given)).isPresent()) {
      run.testedNames.addAll(Names.in(given));
    }
    return both(binding.resolve(type), given, call.origin());
  }

  private boolean check(String subject, List<Claim> claims, Binding binding, Tree at) {
    List<Array> arrays =
        claims.stream()
            .map(c -> Values.type(Names.blanked(c.array, run.testedNames::contains)))
            .toList();
    binding.learn(claims.stream().map(Claim::type).toList(), arrays);
    for (int i = 0; i < claims.size(); i++) {
      Claim claim = claims.get(i);
      Optional<Finding.Tag> misfit = binding.misfit(claim.type, arrays.get(i));
      if (misfit.isPresent()) {
        run.report(
            misfit.get(),
            at,
            "%s needs %s to be %s, but it is %s"
                .formatted(
                    subject,
                    claim.label,
                    binding.describe(claim.type, arrays.get(i)),
                    Values.described(run, claim.array)));
        return false;
      }
    }
    return true;
  }

  private static List<Claim> claims(Declared declared, String name, Fact value) {
    return IntStream.range(0, declared.types().size())
        .mapToObj(
            i ->
                new Claim(
                    declared.label(name, i), declared.types().get(i), declared.part(value, i)))
        .toList();
  }

  private static Fact promised(
      Declared declared, Fact known, Function<String, Value> names, Origin origin) {
    return declared.of(
        i -> both(Array.of(declared.types().get(i), names), declared.part(known, i), origin));
  }

  /** An array that is of a type, besides what was known of it. */
  private static ArrayFact both(Array type, Fact known, Origin origin) {
    Array before = Values.type(known);
    Array now =
        new Array(
            Lists.agreed(type.dtype(), before.dtype()),
            (Items) Lists.agreed(type.shape(), before.shape()));
    if (known instanceof ArrayFact array) {
      return now.equals(before) ? array : new ArrayFact(now, origin, array.lifetime());
    }
    return new ArrayFact(now, origin, new Lifetime(known.sites(), null, null, null));
  }
}
