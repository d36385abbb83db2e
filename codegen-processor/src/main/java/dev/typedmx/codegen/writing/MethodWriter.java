package dev.typedmx.codegen.writing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.typedmx.codegen.facts.Guards;
import dev.typedmx.codegen.model.Api;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Example;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Preset;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.ShapeRules;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.spec.Convention;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes the methods of one namespace, each with and without its lambda of options. */
final class MethodWriter {
  private final Layout layout;
  private final Guards guards;
  private final ShapeRules rules;
  private final Map<String, Example> examples;
  private final MethodComments comments;

  MethodWriter(Api api, Links links) {
    this.layout = api.layout();
    this.comments = new MethodComments(links);
    this.guards = api.guards();
    this.rules = api.shapeRules();
    this.examples = api.examples();
  }

  List<MethodSpec> write(Method method) {
    return takesOptions(method)
        ? List.of(overload(method, false), overload(method, true))
        : List.of(overload(method, false));
  }

  private static boolean takesOptions(Method method) {
    return method.convention() == Convention.TORCH
        || method.signature().offersOut()
        || !method.signature().options().isEmpty();
  }

  private MethodSpec overload(Method method, boolean withOptions) {
    String optionsType = method.optionsType();
    ClassName options =
        optionsType == null ? null : ClassName.get(layout.apiPackage(), optionsType);
    MethodSpec.Builder java =
        MethodSpec.methodBuilder(method.name())
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc(
                "$L$L",
                comments.of(method, withOptions, rules.of(method), examples.get(method.id())),
                GuardWriter.throwsTag(method, guards));
    if (method.documentation().deprecation() != null) {
      java.addAnnotation(Deprecated.class);
    }
    java.addAnnotations(RuleWriter.annotations(rules.of(method)));
    for (Argument argument : method.signature().required()) {
      java.addParameter(Types.of(argument.type(), options), argument.name());
    }
    Body body = method.signature().body();
    if (withOptions) {
      ClassName given =
          method.convention() == Convention.TORCH ? TorchWriter.OPTIONS : requireNonNull(options);
      java.addParameter(ParameterizedTypeName.get(ClassName.get(Consumer.class), given), "options");
    }
    Result result = method.signature().result();
    java.returns(type(result)).varargs(body != null && body.varargs());
    if (body == null) {
      fill(method, options, withOptions, java);
      Signature signature = method.signature();
      boolean wrapped = withOptions && !signature.wrappers().isEmpty();
      finish(
          method,
          wrapped
              ? wrapped(signature, 0, "call.request()")
              : running(signature, method.convention()),
          java);
    } else if (takesOptions(method) && !withOptions) {
      java.addStatement(
          "$L$L",
          result instanceof Result.Nothing ? "" : "return ",
          CompositeWriter.withDefaults(method));
    } else {
      if (withOptions) {
        java.addStatement("$1T call = new $1T()", options).addStatement("options.accept(call)");
      }
      finish(method, new CompositeWriter(layout).call(method.signature(), body, options), java);
    }
    return java.build();
  }

  /** Starts the variable {@code call}, and gives it the arguments. */
  private void fill(
      Method method, @Nullable ClassName options, boolean withOptions, MethodSpec.Builder java) {
    if (method.convention() == Convention.TORCH) {
      java.addCode(TorchWriter.start(method));
      if (withOptions) {
        java.addStatement("options.accept(call.options())");
      }
      return;
    }
    if (method.convention() == Convention.LEGACY) {
      java.addStatement("$1T call = $1T.of(scope, $2S)", Types.LEGACY_CALL, method.operator());
    } else {
      java.addStatement(
          "$1T call = $1T.of(scope, $2T.$3N)",
          Types.CALL,
          Types.operators(layout),
          method.constant());
    }
    send(method.signature(), java);
    if (withOptions) {
      java.addStatement("options.accept(new $T(call))", options);
    }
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

  private TypeName type(Result result) {
    if (result instanceof Result.Parts parts) {
      return ClassName.get(layout.apiPackage(), requireNonNull(parts.record()));
    }
    if (result instanceof Result.Truth) {
      return TypeName.BOOLEAN;
    }
    return result instanceof Result.Array
        ? Types.ARRAY
        : result instanceof Result.Arrays ? Types.ARRAYS : TypeName.VOID;
  }

  private void finish(Method method, CodeBlock run, MethodSpec.Builder java) {
    Result result = method.signature().result();
    if (result instanceof Result.Parts parts) {
      String outputs =
          IntStream.range(0, parts.parts().size())
              .mapToObj(i -> "outputs.get(" + i + ")")
              .collect(joining(", "));
      java.addStatement("$T outputs = $L", Types.ARRAYS, run)
          // A library of operators tells its count of outputs only as it is called.
          .beginControlFlow("if (outputs.size() < $L)", parts.parts().size())
          .addStatement(
              "throw new $T($S + outputs.size())",
              IllegalArgumentException.class,
              "The overrides give %s a record of %s parts, but with these parameters its count of outputs is "
                  .formatted(method.operator(), parts.parts().size()))
          .endControlFlow()
          .addStatement("return new $T($L)", type(result), outputs);
    } else {
      java.addStatement("$L$L", result instanceof Result.Nothing ? "" : "return ", run);
    }
  }

  /** Each wrapper receives the request, and the means to answer one without its option. */
  private CodeBlock wrapped(Signature signature, int depth, String request) {
    if (depth < signature.wrappers().size()) {
      String inner = "request" + (depth + 1);
      return CodeBlock.of(
          "$L($L, $L -> $L)",
          Types.through(layout, signature.wrappers().get(depth)),
          request,
          inner,
          wrapped(signature, depth + 1, inner));
    }
    String through = signature.through();
    return through == null
        ? CodeBlock.of("$L.one()", request)
        : CodeBlock.of("$L($L)", Types.through(layout, through), request);
  }

  private CodeBlock running(Signature signature, Convention convention) {
    String through = signature.through();
    if (through == null) {
      return CodeBlock.of(signature.result() instanceof Result.Array ? "call.one()" : "call.all()");
    }
    return CodeBlock.of(
        "$L($L)",
        Types.through(layout, through),
        convention == Convention.LEGACY ? "call" : "call.request()");
  }
}
