package dev.typedmx.codegen.writing;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import java.util.stream.Stream;

/**
 * The parts of a Torch function's method that differ from an operator's.
 *
 * <p>A method has the function's name without the prefix {@code _th_}, and takes its declared
 * arguments and as many arrays as it reads. Several results come in a record. Python's calls in
 * {@code mx.th} become these, with {@code torch = Torch.on(mx)}:
 *
 * <ul>
 *   <li>{@code add_scalar(x, 1.5)}: {@code torch.addScalar(x, 1.5)}
 *   <li>{@code mm(res, a, b)}: {@code torch.mm(a, b, o -> o.out(res))}
 *   <li>{@code clamp(x, 0, 1)}: {@code torch.clamp(x, o -> o.arg(0).arg(1))}
 *   <li>{@code add_axpy(x, 2.0, y)}: {@code torch.addAxpy(x, y, o -> o.at(1).arg(2.0))}
 *   <li>{@code ones(2, 3, ctx=cpu(0), dtype=1)}: {@code torch.ones(o ->
 *       o.arg(2).arg(3).dtype(DType.FLOAT64))}, on the scope's device
 *   <li>{@code abs(x, key="value")}: {@code torch.abs(x, o -> o.param("key", "value"))}
 * </ul>
 *
 * <p>Torch declares few of its values, which is why {@code arg} takes more: 32-bit integers,
 * floats, booleans, and strings without a comma. To have them typed, list them under {@code
 * declares} in an override file's {@code legacyFunctions}.
 *
 * <p>Like other legacy functions, these take dense arrays and cannot be recorded or traced. TypedMX
 * checks the counts of arrays; their shapes are the function's to check. A library registers its
 * functions as the system opens it, so a name that is taken is found only afterwards: loading then
 * throws, and so does that function until the program is started again.
 */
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
