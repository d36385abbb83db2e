package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.codegen.facts.Check;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.prose.Conditions;
import dev.typedmx.codegen.prose.Wording;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.Convention;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the guards of an API: one class, since a lambda for each would slow the first call. */
final class GuardWriter {
  private static final String TYPE = "Rules";

  private final Guards guards;

  /** Operators with the same checks share a method, which has this number. */
  private final Map<List<Check>, Integer> numbers = new LinkedHashMap<>();

  GuardWriter(Guards guards) {
    this.guards = guards;
    guards.byOperator().values().stream()
        .filter(g -> !g.checks().isEmpty())
        .forEach(g -> numbers.putIfAbsent(g.checks(), numbers.size()));
  }

  /** What to append to the expression for an operator. */
  CodeBlock suffix(String operator) {
    Integer number = numbers.get(guards.of(operator));
    return number == null ? CodeBlock.of("") : CodeBlock.of(".guarded(new $L($L))", TYPE, number);
  }

  /** The class to nest in the table of operators. */
  Optional<TypeSpec> type() {
    TypeSpec.Builder type =
        numbered(TYPE)
            .superclass(ClassName.get("dev.typedmx.spi", "Guard"))
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addParameter(int.class, "number")
                    .addStatement("this.number = number")
                    .build());
    MethodSpec.Builder dispatch =
        MethodSpec.methodBuilder("check")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .addParameter(Types.CALL, "call")
            .beginControlFlow("switch (number)");
    MethodSpec.Builder reads =
        MethodSpec.methodBuilder("mayReadValues")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .returns(boolean.class)
            .addParameter(Types.CALL, "call")
            .addParameter(int.class, "inputs")
            .addCode("return switch (number) {\n$>");
    numbers.forEach(
        (checks, number) -> {
          String any =
              checks.stream()
                  .filter(Check::readsValues)
                  .map(c -> "(" + c.reads() + ")")
                  .distinct()
                  .collect(joining(" || "));
          if (!any.isEmpty()) {
            reads.addStatement("case $L -> $L", number, any);
          }
          dispatch.addStatement("case $1L -> check$1L(call)", number);
          MethodSpec.Builder method =
              MethodSpec.methodBuilder("check" + number)
                  .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                  .addParameter(Types.CALL, "call");
          checks.forEach(check -> method.addCode("$L", check.java()));
          type.addMethod(method.build());
        });
    dispatch.addStatement("default -> throw new $T(number)", AssertionError.class).endControlFlow();
    type.addMethod(reads.addStatement("default -> false").addCode("$<};\n").build());
    return numbers.isEmpty()
        ? Optional.empty()
        : Optional.of(type.addMethod(dispatch.build()).build());
  }

  /** A nested class whose instances choose among compiled rules by a number. */
  static TypeSpec.Builder numbered(String name) {
    return TypeSpec.classBuilder(name)
        // Each operand is in parentheses, and each number is as its rule spells it.
        .addAnnotation(
            AnnotationSpec.builder(SuppressWarnings.class)
                .addMember("value", "$S", "UnnecessaryParentheses")
                .addMember("value", "$S", "FloatingPointLiteralPrecision")
                .build())
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addField(int.class, "number", Modifier.PRIVATE, Modifier.FINAL);
  }

  /** A method's {@code @throws} tag, or nothing. */
  static String throwsTag(Method method, Guards guards) {
    List<Check> checks = guards.of(method.operator());
    if (checks.isEmpty() || method.convention() != Convention.OPERATOR) {
      return "";
    }
    String lead =
        method.signature().through() == null
            ? "unless the call has"
            : "if the native operator would be called without";
    return checks.stream()
        .map(check -> item(check, Wording.of(method)))
        .collect(joining("", "@throws IllegalArgumentException " + lead + "<ul>\n", "</ul>\n"));
  }

  private static String item(Check check, Wording java) {
    return "<li>"
        + (check.prose()
            ? RstDocument.escape(java.plain(check.wording()))
            : Html.code(Conditions.inJava(java.code(check.wording()))))
        + (check.readsValues() ? " (not checked in a trusting scope)" : "")
        + "</li>\n";
  }
}
