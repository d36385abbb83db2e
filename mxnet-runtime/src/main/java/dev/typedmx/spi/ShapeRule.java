package dev.typedmx.spi;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Carries a generated method's or an operator's shape rule to the checker in javac, which can read
 * annotations from a jar but no resources. Only the processor writes it.
 */
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.METHOD, ElementType.FIELD})
public @interface ShapeRule {
  /** {@return the rule's lines, in the processor's own format} */
  String[] value();
}
