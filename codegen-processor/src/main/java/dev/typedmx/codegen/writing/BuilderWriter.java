package dev.typedmx.codegen.writing;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Builder;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes a builder, which keeps its values until it hands them to its factory. */
final class BuilderWriter {
  private final Builder builder;
  private final Method method;
  private final Links links;
  private final OptionsWriter options;
  private final ClassName name;
  private final List<TypeVariableName> variables = new ArrayList<>();
  private final TypeName self;

  BuilderWriter(Builder builder, Layout layout, Links links) {
    this.builder = builder;
    this.method = builder.method();
    this.links = links;
    this.options = new OptionsWriter(layout, links);
    this.name = ClassName.get(layout.apiPackage(), builder.type());
    builder
        .factory()
        .variables()
        .forEach((letter, bound) -> variables.add(TypeVariableName.get(letter, Types.of(bound))));
    this.self =
        variables.isEmpty()
            ? name
            : ParameterizedTypeName.get(name, variables.toArray(TypeName[]::new));
  }

  /** The namespace's method that takes the required values. */
  MethodSpec start() {
    MethodSpec.Builder start =
        MethodSpec.methodBuilder(method.name())
            .addJavadoc(
                "$L$L",
                new MethodComments(links).of(method, false, List.of(), null),
                variableTags())
            .addJavadoc("@return a builder that takes the options\n")
            .addModifiers(Modifier.PUBLIC)
            .addTypeVariables(variables)
            .returns(self);
    if (method.documentation().deprecation() != null) {
      start.addAnnotation(Deprecated.class);
    }
    List<Argument> required = method.signature().required();
    required.forEach(argument -> start.addParameter(typeOf(argument), argument.name()));
    return start
        .addStatement("return new $T$L($L)", name, variables.isEmpty() ? "" : "<>", names(required))
        .build();
  }

  TypeSpec.Builder write() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addTypeVariables(variables)
            .addJavadoc("Takes the options of $L.\n\n", links.list(List.of(method)))
            .addJavadoc("<p>It can build any number of times, and is not thread-safe.\n")
            .addJavadoc("$L", variables.isEmpty() ? "" : "\n" + variableTags())
            .addField(Types.SCOPE, "scope", Modifier.PRIVATE, Modifier.FINAL);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addParameter(Types.SCOPE, "scope")
            .addStatement("this.scope = scope");
    for (Argument argument : method.signature().required()) {
      type.addField(typeOf(argument), argument.name(), Modifier.PRIVATE, Modifier.FINAL);
      constructor.addParameter(typeOf(argument), argument.name()).addCode(keep(argument));
    }
    if (builder.sendsText()) {
      addText(type, constructor);
    }
    type.addMethod(constructor.build());
    for (Argument option : method.signature().options()) {
      if (builder.typed().contains(option)) {
        type.addField(field(option)).addMethod(setter(option));
        listingSetter(option).ifPresent(type::addMethod);
      } else {
        type.addMethods(options.setters(name, option, List.of(method)));
      }
    }
    for (Argument argument : method.signature().arguments()) {
      if (argument.type() instanceof ValueType.Choice choice) {
        type.addType(OptionsWriter.enumeration(choice, List.of(method)));
      }
    }
    return type.addMethod(build());
  }

  /** The field {@code call}, to which setters send text as an options class's setters do. */
  private void addText(TypeSpec.Builder type, MethodSpec.Builder constructor) {
    ClassName text = name.nestedClass("NativeText");
    type.addField(
            FieldSpec.builder(text, "call", Modifier.PRIVATE, Modifier.FINAL)
                .initializer("new $T()", text)
                .build())
        .addType(
            TypeSpec.classBuilder(text)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(Types.PARAMS)
                .addMethod(
                    MethodSpec.methodBuilder("copy")
                        .returns(ParameterizedTypeName.get(Map.class, String.class, String.class))
                        .addStatement("return toMap()")
                        .build())
                .build());
    for (Preset preset : method.signature().presets()) {
      if (preset instanceof Preset.Text fixed
          && builder.typed().stream().noneMatch(option -> option.key().equals(fixed.key()))) {
        constructor.addCode(Sending.text(fixed.key(), fixed.text()));
      }
    }
  }

  private FieldSpec field(Argument option) {
    TypeName type = typeOf(option);
    String initial = builder.initial().get(option.key());
    if (initial == null) {
      TypeName nullable = type.box().annotated(Types.NULLABLE);
      return FieldSpec.builder(nullable, fieldOf(option), Modifier.PRIVATE).build();
    }
    return FieldSpec.builder(type, fieldOf(option), Modifier.PRIVATE)
        .initializer(Types.literal(type, initial))
        .build();
  }

  private MethodSpec setter(Argument option) {
    return setterOf(option, typeOf(option))
        .addCode(keep(option))
        .addStatement("return this")
        .build();
  }

  /** For a list of strings, the setter that takes them one by one. */
  private Optional<MethodSpec> listingSetter(Argument option) {
    if (!typeOf(option).equals(ParameterizedTypeName.get(List.class, String.class))) {
      return Optional.empty();
    }
    return Optional.of(
        setterOf(option, ArrayTypeName.of(String.class))
            .varargs()
            .addStatement("return $1N($2T.of($1N))", option.name(), List.class)
            .build());
  }

  private MethodSpec.Builder setterOf(Argument option, TypeName parameter) {
    return MethodSpec.methodBuilder(option.name())
        .addJavadoc("$L", options.comment(option, List.of(method)))
        .addJavadoc("@param $N $L\n", option.name(), Entries.brief(method, option))
        .addJavadoc("@return this builder\n")
        .addModifiers(Modifier.PUBLIC)
        .addParameter(parameter, option.name())
        .returns(self);
  }

  /** Setters may overload each other, and each needs a field of its own. */
  private String fieldOf(Argument argument) {
    long namesakes = builder.typed().stream().filter(o -> o.name().equals(argument.name())).count();
    return namesakes > 1 && argument.type() instanceof ValueType.Declared declared
        ? argument.name() + declared.erasure()
        : argument.name();
  }

  private MethodSpec build() {
    Builder.Factory factory = builder.factory();
    List<Argument> values = new ArrayList<>(method.signature().required());
    values.addAll(builder.typed());
    MethodSpec.Builder build =
        MethodSpec.methodBuilder("build")
            .addJavadoc("Makes what was described.\n\n")
            .addJavadoc("@return the result, whose native memory the scope owns\n")
            .addJavadoc("@throws IllegalArgumentException if a value is not valid\n")
            .addModifiers(Modifier.PUBLIC)
            .returns(Types.of(factory.result()));
    if (factory.readsFiles()) {
      build
          .addJavadoc("@throws IOException if a file is missing, cut, garbled or ambiguous\n")
          .addException(IOException.class);
    }
    return build
        .addStatement(
            "return $T.$N($L$L)",
            ClassName.bestGuess(factory.owner()),
            factory.name(),
            names(values),
            builder.sendsText() ? ", call.copy()" : "")
        .build();
  }

  private CodeBlock keep(Argument argument) {
    String given = argument.name();
    CodeBlock value =
        typeOf(argument).isPrimitive()
            ? CodeBlock.of("$N", given)
            : CodeBlock.of("$T.requireNonNull($N, $S)", Objects.class, given, given);
    return CodeBlock.builder().addStatement("this.$N = $L", fieldOf(argument), value).build();
  }

  private TypeName typeOf(Argument argument) {
    return Types.of(argument.type(), name);
  }

  private String variableTags() {
    StringBuilder tags = new StringBuilder();
    builder
        .factory()
        .variables()
        .forEach(
            (letter, bound) ->
                tags.append("@param <" + letter + "> a form of {@link " + bound.name() + "}\n"));
    return tags.toString();
  }

  private String names(List<Argument> arguments) {
    StringBuilder names = new StringBuilder("scope");
    arguments.forEach(argument -> names.append(", ").append(fieldOf(argument)));
    return names.toString();
  }
}
