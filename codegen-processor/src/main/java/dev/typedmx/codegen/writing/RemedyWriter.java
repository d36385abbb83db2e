package dev.typedmx.codegen.writing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.facts.Answer;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.facts.PackedRoute;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the remedies of an API, as one class, and the traits of its kernels. */
final class RemedyWriter {
  private static final String TYPE = "Remedies";
  private static final ClassName REMEDY = ClassName.get("dev.typedmx.spi", "Remedy");
  private static final ClassName KIND = REMEDY.nestedClass("Kind");
  private static final ClassName REQUEST = REMEDY.peerClass("Request");
  private static final ClassName TRAIT = REMEDY.peerClass("Trait");

  private final Guards guards;
  private final Map<Answer, Integer> numbers = new LinkedHashMap<>();

  RemedyWriter(Guards guards) {
    this.guards = guards;
    guards.byOperator().values().stream()
        .flatMap(operator -> operator.remedies().stream())
        .forEach(remedy -> numbers.putIfAbsent(remedy, numbers.size()));
  }

  /** What to append to the expression for an operator. */
  CodeBlock suffix(String name) {
    Guards.Guarded operator = guards.byOperator().get(name);
    CodeBlock.Builder java = CodeBlock.builder();
    if (operator != null && !operator.traits().isEmpty()) {
      java.add(
          operator.traits().stream()
              .map(trait -> CodeBlock.of("$T.$L", TRAIT, trait))
              .collect(CodeBlock.joining(", ", ".having(", ")")));
    }
    for (PackedRoute route : operator == null ? List.<PackedRoute>of() : operator.routes()) {
      java.add(".packed($S, $L", route.function(), route.inputs());
      route.arguments().forEach(argument -> java.add(", $S", argument));
      java.add(")");
    }
    if (operator != null && !operator.remedies().isEmpty()) {
      java.add(
          operator.remedies().stream()
              .map(r -> CodeBlock.of("new $L($T.$L, $L)", TYPE, KIND, r.kind(), numbers.get(r)))
              .collect(CodeBlock.joining(", ", ".remedied(", ")")));
    }
    return java.build();
  }

  /** The class to nest in the table of operators. */
  Optional<TypeSpec> type() {
    MethodSpec.Builder applies =
        dispatch("applies").returns(boolean.class).addParameter(Types.CALL, "call");
    MethodSpec.Builder answer =
        dispatch("answer").returns(Types.ARRAYS).addParameter(REQUEST, "request");
    TypeSpec.Builder type = GuardWriter.numbered(TYPE).superclass(REMEDY);
    numbers.forEach(
        (remedy, number) -> {
          // In one method, the conditions would pass the size that the JIT compiles.
          applies.addStatement("case $1L -> applies$1L(call)", number);
          type.addMethod(
              MethodSpec.methodBuilder("applies" + number)
                  .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                  .returns(boolean.class)
                  .addParameter(Types.CALL, "call")
                  .addStatement("return $L", remedy.condition())
                  .build());
          if (remedy.method() != null) {
            answer.addStatement("case $L -> $L(request)", number, remedy.method());
          }
        });
    type.addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(KIND, "kind")
                .addParameter(int.class, "number")
                .addStatement("super(kind)")
                .addStatement("this.number = number")
                .build())
        .addMethod(end(applies, "false"))
        .addMethod(end(answer, "java.util.List.of()"));
    return numbers.isEmpty() ? Optional.empty() : Optional.of(type.build());
  }

  private static MethodSpec.Builder dispatch(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PROTECTED)
        .addCode("return switch (number) {\n$>");
  }

  private static MethodSpec end(MethodSpec.Builder dispatch, String otherwise) {
    return dispatch.addStatement("default -> $L", otherwise).addCode("$<};\n").build();
  }
}
