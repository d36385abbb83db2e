package dev.typedmx.codegen.writing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Guards;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.spec.Convention;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Writes the methods of one namespace, each with and without its lambda of options. */
final class MethodWriter {
  private final Layout layout;
  private final Guards guards;
  private final MethodComments comments;

  MethodWriter(Layout layout, Guards guards, Links links) {
    this.layout = layout;
    this.comments = new MethodComments(links);
    this.guards = guards;
  }

  List<MethodSpec> write(Method method) {
    Signature signature = method.signature();
    boolean takesOptions =
        method.convention() == Convention.TORCH
            || signature.offersOut()
            || !signature.options().isEmpty();
    return takesOptions
        ? List.of(overload(method, false), overload(method, true))
        : List.of(overload(method, false));
  }

  private MethodSpec overload(Method method, boolean withOptions) {
    String optionsType = method.optionsType();
    ClassName options =
        optionsType == null ? null : ClassName.get(layout.apiPackage(), optionsType);
    MethodSpec.Builder java =
        MethodSpec.methodBuilder(method.name())
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(
                "$L$L", comments.of(method, withOptions), GuardWriter.throwsTag(method, guards));
    if (method.documentation().deprecation() != null) {
      java.addAnnotation(Deprecated.class);
    }
    for (Argument argument : method.signature().required()) {
      java.addParameter(Types.of(argument.type(), options), argument.name());
    }
    boolean torch = method.convention() == Convention.TORCH;
    java.addCode(start(method));
    if (!torch) {
      send(method.signature(), java);
    }
    if (withOptions) {
      ClassName given = torch ? TorchWriter.OPTIONS : requireNonNull(options);
      java.addParameter(ParameterizedTypeName.get(ClassName.get(Consumer.class), given), "options")
          .addStatement(
              "options.accept($L)", torch ? "call.options()" : CodeBlock.of("new $T(call)", given));
    }
    run(method, java);
    return java.build();
  }

  private CodeBlock start(Method method) {
    CodeBlock.Builder code = CodeBlock.builder();
    return switch (method.convention()) {
      case OPERATOR ->
          code.addStatement(
                  "$1T call = $1T.of(scope, $2T.$3N)",
                  Types.CALL,
                  Types.operators(layout),
                  method.constant())
              .build();
      case LEGACY ->
          code.addStatement("$1T call = $1T.of(scope, $2S)", Types.LEGACY_CALL, method.operator())
              .build();
      case TORCH -> TorchWriter.start(method);
    };
  }

  private static void send(Signature signature, MethodSpec.Builder java) {
    for (Preset preset : signature.presets()) {
      if (preset instanceof Preset.Text text) {
        java.addCode(Sending.text(text.key(), text.text()));
      } else if (preset instanceof Preset.Device) {
        java.addStatement("call.putDevice($S)", preset.key());
      }
    }
    for (Argument argument : signature.required()) {
      List<Argument> sharing =
          signature.required().stream()
              .filter(other -> other.isInput() && other.slot() == argument.slot())
              .toList();
      if (sharing.size() > 1) {
        if (sharing.get(0).equals(argument)) {
          java.addCode(Sending.interleaved(sharing));
        }
      } else if (argument.isInput() || !argument.equals(signature.into())) {
        java.addCode(Sending.of(argument, argument.type()));
      }
    }
    for (Preset preset : signature.presets()) {
      if (preset instanceof Preset.Count count) {
        java.addStatement("call.putLong($S, $N.size())", count.key(), count.list().name());
      }
    }
    Argument into = signature.into();
    if (into != null) {
      java.addStatement("call.out($N)", into.name());
    }
  }

  private void run(Method method, MethodSpec.Builder java) {
    Result result = method.signature().result();
    CodeBlock run = running(method.signature(), method.convention());
    if (result instanceof Result.Array) {
      java.returns(Types.ARRAY).addStatement("return $L", run);
    } else if (result instanceof Result.Arrays) {
      java.returns(Types.ARRAYS).addStatement("return $L", run);
    } else if (result instanceof Result.Parts parts) {
      ClassName record = ClassName.get(layout.apiPackage(), requireNonNull(parts.record()));
      String outputs =
          IntStream.range(0, parts.parts().size())
              .mapToObj(i -> "outputs.get(" + i + ")")
              .collect(joining(", "));
      java.returns(record)
          .addStatement("$T outputs = $L", Types.ARRAYS, run)
          // A library of operators tells its count of outputs only as it is called.
          .beginControlFlow("if (outputs.size() < $L)", parts.parts().size())
          .addStatement(
              "throw new $T($S + outputs.size())",
              IllegalArgumentException.class,
              "The overrides give %s a record of %s parts, but with these parameters its count of outputs is "
                  .formatted(method.operator(), parts.parts().size()))
          .endControlFlow()
          .addStatement("return new $T($L)", record, outputs);
    } else {
      java.addStatement(run);
    }
  }

  private CodeBlock running(Signature signature, Convention convention) {
    String through = signature.through();
    if (through == null) {
      return CodeBlock.of(signature.result() instanceof Result.Array ? "call.one()" : "call.all()");
    }
    String base = layout.internalPackage();
    String path = base.isEmpty() ? through : base + "." + through;
    int method = path.lastIndexOf('.');
    int type = path.lastIndexOf('.', method - 1);
    return CodeBlock.of(
        "$T.$N($L)",
        ClassName.get(path.substring(0, Math.max(type, 0)), path.substring(type + 1, method)),
        path.substring(method + 1),
        convention == Convention.LEGACY ? "call" : "call.request()");
  }
}
