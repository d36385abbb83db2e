package dev.typedmx;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks {@code dev.typedmx:codegen-processor} for a class that runs an exported model, with a
 * parameter for each of its inputs and a record of its outputs.
 *
 * <p>The class goes in the annotated type's package. The file is looked for in the folder that the
 * compiler option {@code -Atypedmx.dir} names, then in the class output. No weights are read, and
 * no native code is loaded. Repeat the annotation for several models.
 */
@Documented
// Gradle reruns an incremental processor only for annotations that reach the class file.
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.PACKAGE})
@Repeatable(GenerateModel.List.class)
public @interface GenerateModel {
  /** {@return the exported graph, such as {@code "resnet-symbol.json"}} */
  String symbol();

  /** {@return the simple name of the class to generate} */
  String name();

  /**
   * {@return all the variables that a caller supplies, in the order of the method's parameters}
   *
   * <p>An entry is the graph's name, as in {@code "data0"}, or a Java name and the graph's, as in
   * {@code "tokens = data0"}. By default, the inputs are the variables that look like neither
   * weights nor labels.
   */
  String[] inputs() default {};

  /**
   * {@return a Java name for each output, in the graph's order}
   *
   * <p>By default, an output is named after the node that computes it.
   */
  String[] outputs() default {};

  /**
   * {@return the types of some or all of the inputs}
   *
   * <p>An entry is an input's name, in Java or in the graph, and a type in {@link ArrayType}'s
   * notation, as in {@code "data = float32[batch, 3, 224, 224]"}. A name such as {@code batch} is
   * one size in all the entries. The compiler then checks each call, and knows the outputs' types
   * as far as they follow from the graph. The class checks its inputs at run time too.
   */
  String[] shapes() default {};

  /** Holds the annotations of an element that has several. The compiler writes it. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.TYPE, ElementType.PACKAGE})
  @interface List {
    /** {@return one for each model} */
    GenerateModel[] value();
  }
}
