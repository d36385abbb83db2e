package dev.typedmx.codegen.symbol;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import dev.typedmx.ArrayType;
import dev.typedmx.Extent;
import dev.typedmx.Shaped;
import dev.typedmx.codegen.symbol.ModelClass.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes what {@code shapes} adds to a model's class: annotations, and a check at run time. */
final class TypeWriter {
  private final ModelClass model;

  TypeWriter(ModelClass model) {
    this.model = model;
  }

  List<AnnotationSpec> onInput(int place) {
    return shaped(List.of(input(place)));
  }

  /** One type for each component of the record, with the names of the inputs' types. */
  List<AnnotationSpec> onCall() {
    return shaped(model.types().map(Types::outputs).orElse(List.of()));
  }

  /** Away from its call, an output's names stand for nothing. */
  List<AnnotationSpec> onComponent(int place) {
    ArrayType type = output(place);
    List<Extent> extents =
        type.extents().stream()
            .map(e -> e instanceof Extent.Fixed || e instanceof Extent.Open ? e : Extent.Open.AXIS)
            .toList();
    return shaped(List.of(ArrayType.of(type.dtype().orElse(null), extents)));
  }

  ArrayType input(int place) {
    return model.types().map(types -> types.inputs().get(place)).orElse(Types.ANY);
  }

  ArrayType output(int place) {
    return model.types().map(types -> types.outputs().get(place)).orElse(Types.ANY);
  }

  List<FieldSpec> constants() {
    return model.types().stream()
        .map(
            types ->
                FieldSpec.builder(
                        ParameterizedTypeName.get(List.class, ArrayType.class),
                        "TYPES",
                        PRIVATE,
                        STATIC,
                        FINAL)
                    .initializer(
                        "$T.of($L)",
                        List.class,
                        types.inputs().stream()
                            .map(type -> CodeBlock.of("$T.parse($S)", ArrayType.class, type))
                            .collect(CodeBlock.joining(",$W")))
                    .build())
        .toList();
  }

  /** Statements that check {@code arrays}, which has the inputs in their order. */
  CodeBlock check() {
    CodeBlock.Builder code = CodeBlock.builder();
    if (model.types().isPresent()) {
      code.addStatement(
          "$T<$T, $T> sizes = new $T<>()", Map.class, String.class, Long.class, HashMap.class);
      places().filter(i -> !input(i).equals(Types.ANY)).forEach(i -> check(code, i));
      // A formula can be judged only once the later inputs have settled its names.
      places()
          .limit(model.inputs().size() - 1L)
          .filter(i -> input(i).extents().stream().anyMatch(Extent.Arithmetic.class::isInstance))
          .forEach(i -> check(code, i));
    }
    return code.build();
  }

  private void check(CodeBlock.Builder code, int place) {
    code.addStatement(
        "TYPES.get($1L).check($2S, arrays[$1L].dtype(), arrays[$1L].shape(), sizes)",
        place,
        model.inputs().get(place).javaName());
  }

  private IntStream places() {
    return IntStream.range(0, model.inputs().size());
  }

  private static List<AnnotationSpec> shaped(List<ArrayType> types) {
    if (types.stream().allMatch(Types.ANY::equals)) {
      return List.of();
    }
    AnnotationSpec.Builder annotation = AnnotationSpec.builder(Shaped.class);
    types.forEach(type -> annotation.addMember("value", "$S", type));
    return List.of(annotation.build());
  }
}
