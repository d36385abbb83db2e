package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.OperatorConstant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/**
 * Writes the class that holds each operator, so that a call by name is checked like a typed one.
 */
final class OperatorTableWriter {
  private OperatorTableWriter() {}

  static TypeSpec.Builder write(Api api) {
    boolean shared = api.layout().rootIsScope();
    Modifier[] access = shared ? new Modifier[] {Modifier.PUBLIC} : new Modifier[0];
    TypeSpec.Builder type =
        TypeSpec.classBuilder(api.layout().operatorsType())
            .addModifiers(access)
            .addModifiers(Modifier.FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    GuardWriter guards = new GuardWriter(api.guards());
    RemedyWriter remedies = new RemedyWriter(api.guards());
    guards.type().ifPresent(type::addType);
    remedies.type().ifPresent(type::addType);
    GroupWriter.addTo(type, api.guards().groups());
    Function<String, CodeBlock> suffix =
        name -> CodeBlock.of("$L$L", guards.suffix(name), remedies.suffix(name));
    for (OperatorConstant operator : api.operators()) {
      type.addField(
          FieldSpec.builder(Types.OPERATOR, operator.constant(), Modifier.STATIC, Modifier.FINAL)
              .addModifiers(access)
              .addAnnotations(
                  RuleWriter.annotations(
                      api.shapeRules()
                          .byOperator()
                          .getOrDefault(operator.names().get(0), List.of())))
              .initializer("$L$L", initializer(operator), suffix.apply(operator.names().get(0)))
              .build());
    }
    return shared ? type.addMethod(lookup(api, suffix)) : type;
  }

  private static CodeBlock initializer(OperatorConstant operator) {
    String mode =
        switch (operator.outMode()) {
          case USUAL -> "";
          case IN_PLACE -> ".inPlace()";
          case APART -> ".apart()";
        };
    CodeBlock named = CodeBlock.of("$T.named($S)$L", Types.OPERATOR, operator.names().get(0), mode);
    if (operator.written().isEmpty()) {
      return named;
    }
    String positions = operator.written().stream().map(String::valueOf).collect(joining(", "));
    return operator.groupSize() == 0
        ? CodeBlock.of("$L.writing($L)", named, positions)
        : CodeBlock.of("$L.writingEach($L, $L)", named, operator.groupSize(), positions);
  }

  private static MethodSpec lookup(Api api, Function<String, CodeBlock> suffix) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("named")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(String.class, "name")
            .returns(Types.OPERATOR)
            .addCode("return switch (name) {\n$>");
    Map<String, Guards.Guarded> guarded = new TreeMap<>(api.guards().byOperator());
    for (OperatorConstant operator : api.operators()) {
      if (guarded.remove(operator.names().get(0)) != null || !operator.isPlain()) {
        method.addStatement(
            "case $L -> $N", GroupWriter.quoted(operator.names()), operator.constant());
      }
    }
    // These have no method, and so no constant.
    guarded.forEach(
        (name, operator) ->
            method.addStatement(
                "case $L -> $T.named(name)$L",
                GroupWriter.quoted(operator.names()),
                Types.OPERATOR,
                suffix.apply(name)));
    return method
        .addStatement("default -> $T.named(name)", Types.OPERATOR)
        .addCode("$<};\n")
        .build();
  }
}
