package dev.typedmx.codegen.symbol;

import static dev.typedmx.codegen.symbol.ModelWriter.MODEL;
import static dev.typedmx.codegen.symbol.ModelWriter.MX;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.typedmx.codegen.symbol.ModelClass.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes the ways to get a model's class, each of which checks that the graph fits it. */
final class LoadingWriter {
  private final ModelClass model;

  LoadingWriter(ModelClass model) {
    this.model = model;
  }

  List<FieldSpec> constants() {
    return List.of(
        strings("INPUTS", model.inputs().stream().map(input -> input.variable().name())),
        strings("OUTPUT_NODES", model.outputs().stream().map(output -> output.node().name())),
        strings("OUTPUT_SUFFIXES", model.outputs().stream().map(Output::suffix)));
  }

  List<MethodSpec> factories() {
    return List.of(load(Path.class, "files"), load(InputStream.class, "streams"), of());
  }

  List<MethodSpec> checks() {
    return List.of(loaded(), readResolve(), checkInputs(), checkOutputs());
  }

  private static FieldSpec strings(String name, Stream<String> values) {
    CodeBlock items = values.map(v -> CodeBlock.of("$S", v)).collect(CodeBlock.joining(",$W"));
    return FieldSpec.builder(
            ParameterizedTypeName.get(List.class, String.class), name, PRIVATE, STATIC, FINAL)
        .initializer("$T.of($L)", List.class, items)
        .build();
  }

  private MethodSpec load(Class<?> source, String sources) {
    return MethodSpec.methodBuilder("load")
        .addJavadoc(
            """
            Loads an export from $L, as {@link $T#loadModel($T, $T)} does.

            @param mx the scope that owns the model
            @param symbol the graph, as JSON
            @param parameters its weights
            @return the model
            @throws $T if either cannot be read, or the model has other inputs or outputs
            """,
            sources,
            MX,
            source,
            source,
            IOException.class)
        .addModifiers(PUBLIC, STATIC)
        .returns(model.type())
        .addParameter(MX, "mx")
        .addParameter(source, "symbol")
        .addParameter(source, "parameters")
        .addException(IOException.class)
        .addStatement("return loaded(mx.loadModel(symbol, parameters))")
        .build();
  }

  private MethodSpec of() {
    return MethodSpec.methodBuilder("of")
        .addJavadoc(
            """
            Gives names to a model's inputs and outputs.

            @param model the model, which is not copied
            @return a view whose {@link #close} closes the model
            @throws IllegalArgumentException if the model has other inputs or outputs
            """)
        .addModifiers(PUBLIC, STATIC)
        .returns(model.type())
        .addParameter(MODEL, "model")
        .addStatement("checkInputs(model.inputNames())")
        .addStatement("checkOutputs(model.outputNames())")
        .addStatement("return new $T(model)", model.type())
        .build();
  }

  private MethodSpec loaded() {
    return MethodSpec.methodBuilder("loaded")
        .addModifiers(PRIVATE, STATIC)
        .returns(model.type())
        .addParameter(MODEL, "model")
        .addException(IOException.class)
        .beginControlFlow("try")
        .addStatement("return of(model)")
        .nextControlFlow("catch ($T e)", IllegalArgumentException.class)
        .addStatement("model.close()")
        .addStatement("throw new $T(e.getMessage(), e)", IOException.class)
        .endControlFlow()
        .build();
  }

  private MethodSpec readResolve() {
    return MethodSpec.methodBuilder("readResolve")
        .addJavadoc(
            """
            {@return this, checked again, since the writer's class may have had another graph}

            @throws ObjectStreamException if the model has other inputs or outputs
            """)
        .addModifiers(PRIVATE)
        .returns(Object.class)
        .addException(ObjectStreamException.class)
        .beginControlFlow("try")
        .addStatement("return of(model)")
        .nextControlFlow("catch ($T e)", IllegalArgumentException.class)
        .addStatement("throw new $T(e.getMessage())", InvalidObjectException.class)
        .endControlFlow()
        .build();
  }

  private MethodSpec checkInputs() {
    return check("checkInputs")
        .beginControlFlow("if (!$1T.copyOf(found).equals($1T.copyOf(INPUTS)))", Set.class)
        .addCode(
            refusal(
                "the inputs",
                "INPUTS",
                "Load the files that it was generated from, recompile it for these, or list the"
                    + " model's inputs in @GenerateModel(inputs = {...})."))
        .endControlFlow()
        .build();
  }

  private MethodSpec checkOutputs() {
    return check("checkOutputs")
        .addStatement("boolean same = found.size() == OUTPUT_NODES.size()")
        .beginControlFlow("for (int i = 0; same && i < found.size(); i++)")
        .addStatement(
            "same = found.get(i).matches($T.quote(OUTPUT_NODES.get(i)) + OUTPUT_SUFFIXES.get(i))",
            Pattern.class)
        .endControlFlow()
        .beginControlFlow("if (!same)")
        .addCode(
            refusal(
                "the outputs of",
                "OUTPUT_NODES",
                "Load the files that it was generated from, or recompile it for these."))
        .endControlFlow()
        .build();
  }

  private static MethodSpec.Builder check(String name) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(PRIVATE, STATIC)
        .addParameter(ParameterizedTypeName.get(List.class, String.class), "found");
  }

  private CodeBlock refusal(String what, String constant, String fix) {
    String start = model.type().simpleName() + " was generated from " + model.symbol();
    return CodeBlock.builder()
        .addStatement(
            "throw new $T($Z$S$W+ $N$W+ $S$W+ found$W+ $S)",
            IllegalArgumentException.class,
            start + " for " + what + " ",
            constant,
            ", but this model has ",
            ". " + fix)
        .build();
  }
}
