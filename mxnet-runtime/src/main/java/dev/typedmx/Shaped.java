package dev.typedmx;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an array's type to the compile-time checker, which checks it where a value is given and
 * knows it where the value is used. On a method it describes the result.
 *
 * <pre>{@code
 * @Shaped("float32[batch, 10]")
 * NDArray scores(MX mx, @Shaped("float32[batch, 64]") NDArray pixels)
 * }</pre>
 *
 * <p>Names are bound anew at each call. Nothing is checked at run time: {@link NDArray#expect} does
 * that.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
// Not TYPE_USE, which javac 17 does not read from class files.
@Target({
  ElementType.PARAMETER,
  ElementType.METHOD,
  ElementType.FIELD,
  ElementType.RECORD_COMPONENT
})
public @interface Shaped {
  /**
   * {@return the type, in {@link ArrayType}'s notation}
   *
   * <p>A {@link Pair} or a {@link Triple}, or a dataset or a loader of them, takes one for each
   * field.
   */
  String[] value();
}
