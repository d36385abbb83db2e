package dev.typedmx.codegen.writing;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import dev.typedmx.codegen.model.JavaType;
import dev.typedmx.codegen.model.Layout;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.model.ValueType.Plain;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Java types that generated code mentions. */
final class Types {
  static final ClassName SCOPE = ClassName.get("dev.typedmx", "Scope");
  static final ClassName ARRAY = ClassName.get("dev.typedmx", "NDArray");
  static final ClassName DTYPE = ClassName.get("dev.typedmx", "DType");
  static final ClassName CALL = ClassName.get("dev.typedmx.spi", "Call");
  static final ClassName LEGACY_CALL = ClassName.get("dev.typedmx.spi", "LegacyCall");
  static final ClassName PARAMS = ClassName.get("dev.typedmx.spi", "Params");
  static final ClassName OPERATOR = ClassName.get("dev.typedmx.spi", "Operator");
  static final ClassName NULL_MARKED = ClassName.get("org.jspecify.annotations", "NullMarked");
  static final TypeName ARRAYS = ParameterizedTypeName.get(ClassName.get(List.class), ARRAY);

  static final AnnotationSpec NULLABLE =
      AnnotationSpec.builder(ClassName.get("org.jspecify.annotations", "Nullable")).build();

  private Types() {}

  /** The Java type of a value; {@code options} is the class in which its enum would be nested. */
  static TypeName of(ValueType type, @Nullable ClassName options) {
    if (type instanceof ValueType.Choice choice) {
      return requireNonNull(options).nestedClass(choice.erasure());
    }
    if (type instanceof ValueType.Declared declared) {
      return of(declared.type());
    }
    if (!(type instanceof Plain plain)) {
      return DTYPE;
    }
    return switch (plain) {
      case ARRAY -> ARRAY;
      case ARRAYS -> ARRAYS;
      case BOOLEAN -> TypeName.BOOLEAN;
      case INT, INT_COUNT -> TypeName.INT;
      case LONG, LONG_COUNT, WHOLE_DOUBLE -> TypeName.LONG;
      case FLOAT, DOUBLE, NULLABLE_FLOAT, NULLABLE_DOUBLE -> TypeName.DOUBLE;
      case TEXT -> ClassName.get(String.class);
      case BYTES -> ArrayTypeName.of(TypeName.BYTE);
      case PATH -> ClassName.get(Path.class);
      case SHAPE, STORAGE_TYPE -> ClassName.get("dev.typedmx", plain.erasure());
      case LONGS -> ArrayTypeName.of(TypeName.LONG);
      case NULLABLE_LONGS -> ArrayTypeName.of(ClassName.get(Long.class).annotated(NULLABLE));
      case FLOATS, DOUBLES -> ArrayTypeName.of(TypeName.DOUBLE);
      case PAIRS -> ArrayTypeName.of(ArrayTypeName.of(TypeName.LONG));
    };
  }

  static TypeName of(JavaType type) {
    if (type.equals(JavaType.REAL_ROWS)) {
      return TypeName.get(double[][].class);
    }
    TypeName[] arguments = type.arguments().stream().map(Types::of).toArray(TypeName[]::new);
    if (type.name().equals(JavaType.WILDCARD)) {
      return WildcardTypeName.subtypeOf(arguments.length == 0 ? ClassName.OBJECT : arguments[0]);
    }
    if (!type.isClass()) {
      return TypeVariableName.get(type.name());
    }
    ClassName raw = ClassName.bestGuess(type.name());
    return arguments.length == 0 ? raw : ParameterizedTypeName.get(raw, arguments);
  }

  /** A value of a primitive type, or else the constant of that name. */
  static CodeBlock literal(TypeName type, String text) {
    return type.isPrimitive() ? CodeBlock.of("$L", text) : CodeBlock.of("$T.$N", type, text);
  }

  /** A hand-written class, by its name relative to the internal package. */
  static ClassName handWritten(Layout layout, String name) {
    String path = layout.internalPackage().isEmpty() ? name : layout.internalPackage() + "." + name;
    int dot = path.lastIndexOf('.');
    return ClassName.get(path.substring(0, Math.max(dot, 0)), path.substring(dot + 1));
  }

  /** A static method of such a class. */
  static CodeBlock through(Layout layout, String method) {
    int dot = method.lastIndexOf('.');
    return CodeBlock.of(
        "$T.$N", handWritten(layout, method.substring(0, dot)), method.substring(dot + 1));
  }

  static ClassName operators(Layout layout) {
    return ClassName.get(layout.internalPackage(), layout.operatorsType());
  }
}
