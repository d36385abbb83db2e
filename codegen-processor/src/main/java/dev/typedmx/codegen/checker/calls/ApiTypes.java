package dev.typedmx.codegen.checker.calls;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Knows TypedMX's types by name, since the user's copies of them are not the checker's. */
public final class ApiTypes {
  static final String ROOT = "dev.typedmx.";

  private ApiTypes() {}

  /** The qualified name of a class or an interface, and "" for any other type. */
  public static String name(TypeMirror type) {
    return type instanceof DeclaredType declared
            && declared.asElement() instanceof TypeElement named
        ? named.getQualifiedName().toString()
        : "";
  }

  /** The class that declares a method. */
  public static DeclaredType owner(ExecutableElement method) {
    return (DeclaredType) Objects.requireNonNull(method.getEnclosingElement()).asType();
  }

  public static boolean isOurs(TypeMirror type) {
    return name(type).startsWith(ROOT);
  }

  /** Whether it is one of ours, or has one as its first type argument. */
  public static boolean isMentionedIn(TypeMirror type) {
    List<? extends TypeMirror> arguments = arguments(type);
    return isOurs(arguments.isEmpty() ? type : arguments.get(0)) || isOurs(type);
  }

  public static boolean isArray(TypeMirror type) {
    return name(type).equals("dev.typedmx.NDArray");
  }

  public static boolean isScope(TypeMirror type) {
    String name = name(type);
    return name.equals("dev.typedmx.api.MX") || name.equals("dev.typedmx.Scope");
  }

  public static boolean isOptions(TypeMirror type) {
    String name = name(type);
    return name.endsWith("Options")
        || (name.startsWith(ROOT + "api.nn.LossOptions.") && !name.endsWith(".Reduction"));
  }

  /** The type of a Java array's entries. Any other type is returned as it is. */
  public static TypeMirror component(TypeMirror type) {
    return type instanceof javax.lang.model.type.ArrayType array ? array.getComponentType() : type;
  }

  /** The type of the elements of a Java array of any depth. */
  public static TypeMirror innermost(TypeMirror type) {
    return type.getKind() == TypeKind.ARRAY ? innermost(component(type)) : type;
  }

  /** Whether it is a Java array whose entries have no insides that could be changed. */
  public static boolean isFlat(TypeMirror type) {
    TypeMirror entry = component(type);
    return type.getKind() == TypeKind.ARRAY
        && (entry.getKind().isPrimitive()
            || name(entry).equals("java.lang.Long")
            || (isOurs(entry) && !name(entry).endsWith("Builder")));
  }

  /** Whether a method is known to leave alone the Java arrays that it is given. */
  public static boolean copiesArguments(ExecutableElement method) {
    TypeMirror owner = owner(method);
    return Set.of("dev.typedmx.Shape", "dev.typedmx.api.Index", "dev.typedmx.api.MX")
            .contains(name(owner))
        || name(owner).startsWith("dev.typedmx.api.ops.");
  }

  static List<? extends TypeMirror> arguments(TypeMirror type) {
    return type instanceof DeclaredType declared ? declared.getTypeArguments() : List.of();
  }

  /** Those of a record; none for any other type. */
  static List<? extends RecordComponentElement> components(TypeMirror type) {
    return type instanceof DeclaredType declared
            && declared.asElement() instanceof TypeElement named
        ? named.getRecordComponents()
        : List.of();
  }

  /** Whether it is a record of nothing but arrays. */
  static boolean isRecordOfArrays(TypeMirror type) {
    List<? extends RecordComponentElement> components = components(type);
    return !components.isEmpty() && components.stream().allMatch(c -> isArray(c.asType()));
  }
}
