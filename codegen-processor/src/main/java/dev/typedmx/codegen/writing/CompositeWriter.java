package dev.typedmx.codegen.writing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The code that is a composite's own. Its options class keeps Java values in fields, and its method
 * hands them to its body.
 */
final class CompositeWriter {
  private final Layout layout;

  CompositeWriter(Layout layout) {
    this.layout = layout;
  }

  /** A link to a setter would lead to a field of the same name. */
  static String fieldOf(String option) {
    return option + "Value";
  }

  /** A call of the overload that takes the lambda. */
  static CodeBlock withDefaults(Method method) {
    return CodeBlock.of(
        "$N($L)",
        method.name(),
        Stream.concat(
                method.signature().required().stream().map(Argument::name),
                Stream.of("options -> {}"))
            .collect(joining(", ")));
  }

  /** A call of the body, with the options in the variable {@code call}. */
  CodeBlock call(Signature signature, Body body, @Nullable ClassName options) {
    List<CodeBlock> values = new ArrayList<>(List.of(CodeBlock.of("scope")));
    if (signature.offersOut()) {
      values.add(CodeBlock.of("call.$N", fieldOf("out")));
    }
    for (Argument parameter : body.parameters()) {
      String literal = body.literals().get(parameter.key());
      if (signature.options().contains(parameter)) {
        values.add(CodeBlock.of("call.$N", fieldOf(parameter.name())));
      } else if (literal != null) {
        values.add(literal(parameter, literal, options));
      } else {
        signature.required().stream()
            .filter(given -> given.key().equals(parameter.key()))
            .forEach(given -> values.add(held(parameter, checked(given, options))));
      }
    }
    return CodeBlock.of(
        "$L($L)",
        Types.through(layout, requireNonNull(signature.through())),
        CodeBlock.join(values, ",$W"));
  }

  /** The field that keeps an option. */
  FieldSpec field(Argument option, Body body, ClassName options) {
    TypeName type =
        option.type() instanceof ValueType.Either either
            ? Types.handWritten(layout, either.holder())
            : Types.of(option.type(), options);
    String name = fieldOf(option.name());
    String literal = body.literals().get(option.key());
    return literal == null
        ? FieldSpec.builder(type.box().annotated(Types.NULLABLE), name).build()
        : FieldSpec.builder(type, name).initializer(literal(option, literal, options)).build();
  }

  /** Keeps the variable that has the option's name, which is of the given type. */
  CodeBlock keep(Argument option, ValueType type, ClassName options) {
    return assign(option, type, checked(option.as(type), options));
  }

  /** Keeps the variables {@code first} and {@code rest} as one tuple. */
  CodeBlock keepSpread(Argument option, Plain tuple) {
    Class<?> stream = tuple == Plain.LONGS ? LongStream.class : DoubleStream.class;
    return assign(
        option, tuple, CodeBlock.of("$1T.concat($1T.of(first), $1T.of(rest)).toArray()", stream));
  }

  private CodeBlock assign(Argument option, ValueType given, CodeBlock value) {
    CodeBlock kept = held(option, value);
    if (given == Plain.LONGS && option.type() == Plain.SHAPE) {
      kept = CodeBlock.of("$T.of($L)", Types.of(Plain.SHAPE, null), value);
    } else if (given == Plain.LONGS && option.type() == Plain.NULLABLE_LONGS) {
      kept = CodeBlock.of("$T.of($L).boxed().toArray(Long[]::new)", LongStream.class, value);
    }
    return CodeBlock.builder().addStatement("this.$N = $L", fieldOf(option.name()), kept).build();
  }

  private CodeBlock literal(Argument argument, String text, @Nullable ClassName options) {
    return held(
        argument, Types.literal(Types.of(argument.type().alternatives().get(0), options), text));
  }

  private CodeBlock held(Argument argument, CodeBlock value) {
    return argument.type() instanceof ValueType.Either either
        ? CodeBlock.of("$T.of($L)", Types.handWritten(layout, either.holder()), value)
        : value;
  }

  /** An array is copied, since a lambda may change it after it has set the option. */
  private static CodeBlock checked(Argument argument, @Nullable ClassName options) {
    String name = argument.name();
    return Types.of(argument.type(), options).isPrimitive()
        ? CodeBlock.of("$N", name)
        : CodeBlock.of(
            "$T.requireNonNull($N, $S)$L",
            Objects.class,
            name,
            name,
            argument.type().erasure().endsWith("[]") ? ".clone()" : "");
  }
}
