package dev.typedmx.codegen.symbol;

import static dev.typedmx.codegen.symbol.ModelWriter.MODEL;
import static dev.typedmx.codegen.symbol.ModelWriter.MX;
import static dev.typedmx.codegen.symbol.ModelWriter.quote;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.typedmx.ArrayType;
import dev.typedmx.codegen.symbol.ModelClass.Input;
import dev.typedmx.codegen.symbol.ModelClass.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Writes the methods that run a model, and the record that they return. */
final class CallWriter {
  private static final ClassName ARRAY = ClassName.get("dev.typedmx", "NDArray");

  private final ModelClass model;
  private final ClassName record;
  private final TypeWriter types;

  CallWriter(ModelClass model) {
    this.model = model;
    this.record = model.type().nestedClass(ModelClass.RECORD);
    this.types = new TypeWriter(model);
  }

  List<MethodSpec> calls() {
    return List.of(
        call("predict", "Runs the model for inference. Many threads may call this at once."),
        call(
            "forward",
            "Runs the model in the scope's mode, so that a recording scope records it."));
  }

  /** From arguments to a map by name, and from a list to the record. */
  List<MethodSpec> conversions() {
    TypeName map =
        ParameterizedTypeName.get(ClassName.get(Map.class), ClassName.get(String.class), ARRAY);
    CodeBlock parts =
        IntStream.range(0, model.outputs().size())
            .mapToObj(i -> CodeBlock.of("arrays.get($L)", i))
            .collect(CodeBlock.joining(",$W"));
    return List.of(
        MethodSpec.methodBuilder("inputs")
            .addModifiers(PRIVATE, STATIC)
            .returns(map)
            .addParameter(ArrayTypeName.of(ARRAY), "arrays")
            .varargs()
            .addStatement("$T named = new $T<>()", map, LinkedHashMap.class)
            .beginControlFlow("for (int i = 0; i < arrays.length; i++)")
            .addStatement(
                "named.put(INPUTS.get(i), $T.requireNonNull(arrays[i], INPUTS.get(i)))",
                Objects.class)
            .endControlFlow()
            .addCode(types.check())
            .addStatement("return named")
            .build(),
        MethodSpec.methodBuilder("outputs")
            .addModifiers(PRIVATE, STATIC)
            .returns(record)
            .addParameter(ParameterizedTypeName.get(ClassName.get(List.class), ARRAY), "arrays")
            .addStatement("return new $T($L)", record, parts)
            .build());
  }

  TypeSpec record() {
    TypeSpec.Builder type =
        TypeSpec.recordBuilder(record)
            .addModifiers(PUBLIC)
            .addJavadoc("The outputs of one call, in the graph's order.\n\n");
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    for (int i = 0; i < model.outputs().size(); i++) {
      Output output = model.outputs().get(i);
      type.addJavadoc(
          "@param $N $L$L\n", output.javaName(), describe(output), describe(types.output(i)));
      components.addParameter(
          ParameterSpec.builder(ARRAY, output.javaName())
              .addAnnotations(types.onComponent(i))
              .build());
    }
    return type.recordConstructor(components.build()).build();
  }

  private MethodSpec call(String name, String summary) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addJavadoc("$L\n\n@param mx the scope that owns the outputs\n", summary)
            .addModifiers(PUBLIC)
            .addAnnotations(types.onCall())
            .returns(record)
            .addParameter(MX, "mx");
    for (int i = 0; i < model.inputs().size(); i++) {
      Input input = model.inputs().get(i);
      method.addJavadoc(
          "@param $N $L$L\n", input.javaName(), describe(input), describe(types.input(i)));
      method.addParameter(
          ParameterSpec.builder(ARRAY, input.javaName()).addAnnotations(types.onInput(i)).build());
    }
    CodeBlock arguments =
        model.inputs().stream()
            .map(input -> CodeBlock.of("$N", input.javaName()))
            .collect(CodeBlock.joining(",$W"));
    // No local variable, and "this": an input may have any name.
    return method
        .addJavadoc("@return the outputs\n@see $T#$N\n", MODEL, name)
        .addStatement("return outputs(this.model.$N(mx, inputs($L)))", name, arguments)
        .build();
  }

  private static CodeBlock describe(ArrayType type) {
    return type.equals(ModelClass.Types.ANY)
        ? CodeBlock.of("")
        : CodeBlock.of(", of the type $L", quote(type.toString()));
  }

  private static CodeBlock describe(Input input) {
    CodeBlock text = CodeBlock.of("the graph's input $L", quote(input.variable().name()));
    String shape = input.variable().attributes().get("__shape__");
    return shape == null
        ? text
        : CodeBlock.of("$L, declared with the shape $L", text, quote(shape));
  }

  private static CodeBlock describe(Output output) {
    CodeBlock name = quote(output.node().name());
    return output.node().isVariable()
        ? CodeBlock.of("the variable $L", name)
        : CodeBlock.of(
            "output $L of the node $L, which calls $L",
            output.index(),
            name,
            quote(output.node().op()));
  }
}
