package dev.typedmx;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks {@code dev.typedmx:codegen-processor} for typed methods over the operators of a spec.
 *
 * <p>The classes go in the annotated type's package. Files are looked for in the folder that the
 * compiler option {@code -Atypedmx.dir} names, then in the class output.
 */
@Documented
// Gradle reruns an incremental processor only for annotations that reach the class file.
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface GenerateApi {
  /** {@return the JSON file that the dumper wrote} */
  String spec();

  /** {@return the override files, in the order in which they apply} */
  String[] overrides() default {};

  /** {@return the simple name of the class through which the methods are reached} */
  String name();
}
