package dev.typedmx.codegen.writing;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;

/** Writes the annotation that carries a shape rule to the checker. */
final class RuleWriter {
  private static final ClassName SHAPE_RULE = ClassName.get("dev.typedmx.spi", "ShapeRule");

  private RuleWriter() {}

  /** Each line is a constant of its own, which a class file keeps once for all that share it. */
  static List<AnnotationSpec> annotations(List<String> lines) {
    CodeBlock texts =
        lines.stream().map(line -> CodeBlock.of("$S", line)).collect(CodeBlock.joining(",\n"));
    return lines.isEmpty()
        ? List.of()
        : List.of(
            AnnotationSpec.builder(SHAPE_RULE).addMember("value", "{$>$>$L$<$<}", texts).build());
  }
}
