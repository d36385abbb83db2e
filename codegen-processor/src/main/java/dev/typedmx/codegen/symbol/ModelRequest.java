package dev.typedmx.codegen.symbol;

import dev.typedmx.codegen.compiler.AnnotationUse;
import java.util.List;
import java.util.Optional;

/**
 * One use of {@code @GenerateModel}.
 *
 * @param packageName the package of the annotated element
 */
record ModelRequest(
    String symbol,
    String packageName,
    String name,
    List<String> inputs,
    List<String> outputs,
    List<String> shapes) {
  static Optional<ModelRequest> of(AnnotationUse use) {
    List<String> inputs = use.strings("inputs");
    List<String> outputs = use.strings("outputs");
    return use.string("symbol")
        .flatMap(
            symbol ->
                use.string("name")
                    .map(
                        name ->
                            new ModelRequest(
                                symbol,
                                use.packageName(),
                                name,
                                inputs,
                                outputs,
                                use.strings("shapes"))));
  }

  /** How a message points at one of the annotation's elements. */
  static String where(String element) {
    return "@GenerateModel, " + element;
  }
}
