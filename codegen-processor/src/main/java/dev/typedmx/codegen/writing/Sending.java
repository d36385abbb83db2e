package dev.typedmx.codegen.writing;

import com.palantir.javapoet.CodeBlock;
import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import java.util.List;
import java.util.Objects;

/** The statements that hand a value to the variable {@code call}. */
final class Sending {
  private Sending() {}

  /** Sends the variable that has the argument's name, as the given type, and what goes with it. */
  static CodeBlock of(Argument argument, ValueType type) {
    String key = argument.key();
    String name = argument.name();
    CodeBlock put;
    if (type instanceof ValueType.DTypes dtypes) {
      CodeBlock allowed =
          dtypes.allowed().stream()
              .map(constant -> CodeBlock.of("$T.$N", Types.DTYPE, constant))
              .collect(CodeBlock.joining(",$W"));
      put = CodeBlock.of("call.putDType($S, $N,$W$L)", key, name, allowed);
    } else if (!(type instanceof Plain plain)) {
      put =
          CodeBlock.of(
              "call.putText($S, $T.requireNonNull($N, $S).text)", key, Objects.class, name, name);
    } else if (argument.isInput()) {
      put = CodeBlock.of("call.$N($L, $S, $N)", method(plain), argument.slot(), name, name);
    } else {
      put =
          CodeBlock.of(
              "call.$N($S, $L$N)", method(plain), key, argument.negated() ? "!" : "", name);
    }
    return withCompanions(argument, put);
  }

  /** Sends the variables {@code first} and {@code rest} as one tuple. */
  static CodeBlock spread(Argument argument, Plain tuple) {
    return withCompanions(
        argument, CodeBlock.of("call.$N($S, first, rest)", method(tuple), argument.key()));
  }

  /** Sends lists that share a slot. */
  static CodeBlock interleaved(List<Argument> lists) {
    return CodeBlock.builder()
        .addStatement(
            "call.interleaved($L, $T.of($L),$W$T.of($L))",
            lists.get(0).slot(),
            List.class,
            lists.stream().map(a -> CodeBlock.of("$S", a.name())).collect(CodeBlock.joining(", ")),
            List.class,
            lists.stream().map(a -> CodeBlock.of("$N", a.name())).collect(CodeBlock.joining(", ")))
        .build();
  }

  static CodeBlock text(String key, String text) {
    return CodeBlock.builder().addStatement("call.putText($S, $S)", key, text).build();
  }

  private static CodeBlock withCompanions(Argument argument, CodeBlock put) {
    CodeBlock.Builder code = CodeBlock.builder().addStatement(put);
    argument.sets().forEach((key, text) -> code.add(text(key, text)));
    return code.build();
  }

  private static String method(Plain type) {
    return switch (type) {
      case ARRAY -> "input";
      case ARRAYS -> "inputs";
      case BOOLEAN -> "putBoolean";
      case INT, LONG -> "putLong";
      case INT_COUNT, LONG_COUNT -> "putCount";
      case WHOLE_DOUBLE -> "putExactDouble";
      case FLOAT -> "putFloat";
      case DOUBLE -> "putDouble";
      case NULLABLE_FLOAT -> "putOptionalFloat";
      case NULLABLE_DOUBLE -> "putOptionalDouble";
      case TEXT -> "putText";
      case BYTES -> "putBytes";
      case PATH -> "putPath";
      case SHAPE -> "putShape";
      case LONGS -> "putLongs";
      case NULLABLE_LONGS -> "putNullableLongs";
      case FLOATS -> "putFloats";
      case DOUBLES -> "putDoubles";
      case PAIRS -> "putPairs";
      case STORAGE_TYPE -> "putStorageType";
    };
  }
}
