package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import java.util.stream.Stream;

/** The parts of a Torch function's method that differ from an operator's. */
final class TorchWriter {
  static final ClassName OPTIONS = ClassName.get("dev.typedmx.spi", "TorchOptions");
  private static final ClassName CALL = ClassName.get("dev.typedmx.spi", "TorchCall");

  private TorchWriter() {}

  /** Starts the variable {@code call}, and gives it the arguments in the method's order. */
  static CodeBlock start(Method method) {
    CodeBlock.Builder code =
        CodeBlock.builder().addStatement("$1T call = $1T.of(scope, $2S)", CALL, method.operator());
    for (Argument argument : method.signature().required()) {
      if (argument.isInput()) {
        code.addStatement("call.input($1S, $1N)", argument.name());
      } else {
        code.addStatement(
            "call.options().arg($L$N)", argument.negated() ? "!" : "", argument.name());
      }
    }
    return code.build();
  }

  /** A paragraph with the two ways to call it. */
  static String forms(Method method) {
    String out = "res";
    if (method.signature().result() instanceof Result.Parts parts) {
      out = parts.parts().stream().map(Result.Part::name).collect(joining(", ", "List.of(", ")"));
    }
    return "<p>Call it as %s to have the outputs made, or as %s to supply them.\n\n"
        .formatted(
            Html.code("res = " + call(method)), Html.code(call(method, "o -> o.out(" + out + ")")));
  }

  private static String call(Method method, String... more) {
    return Stream.concat(
            method.signature().required().stream().map(Argument::name), Stream.of(more))
        .collect(joining(", ", "torch." + method.name() + "(", ")"));
  }
}
