package dev.typedmx;

import static java.util.stream.Collectors.joining;

import dev.typedmx.internal.value.ExtentMatch;
import dev.typedmx.internal.value.TypeNotation;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an array's dtype and shape. Annotations, signatures and errors all write it in
 * one notation.
 *
 * <table class="striped">
 *   <caption>The notation</caption>
 *   <tr><th>Text<th>Meaning
 *   <tr><td>{@code float32[batch, 3, 224, 224]}<td>A dtype, and an extent for each axis
 *   <tr><td>{@code [n, d]}<td>Any dtype. A name is the same size wherever it appears.
 *   <tr><td>{@code float32}<td>Any shape
 *   <tr><td>{@code int64[]}<td>A 0-d array
 *   <tr><td>{@code [?, 3]}<td>An axis of any extent
 *   <tr><td>{@code [..., width]}<td>Any number of axes, at one place
 *   <tr><td>{@code [batch, 2 * (width + 1)]}<td>Arithmetic with {@code + - * /}, where {@code /}
 *       rounds down
 * </table>
 */
public final class ArrayType {
  private static final List<Extent> ANY_SHAPE = List.of(Extent.Open.AXES);

  private final @Nullable DType dtype;
  private final List<Extent> extents;

  private ArrayType(@Nullable DType dtype, List<? extends Extent> extents) {
    this.dtype = dtype;
    this.extents = List.copyOf(extents);
    if (Collections.frequency(extents, Extent.Open.AXES) > 1) {
      throw new IllegalArgumentException("A type can have \"...\" only once, unlike " + this);
    }
  }

  /**
   * {@return the type that a text writes}
   *
   * @param text such as {@code "float32[batch, 10]"}
   * @throws IllegalArgumentException if it is malformed, saying where
   */
  public static ArrayType parse(String text) {
    return TypeNotation.parse(text, ArrayType::new);
  }

  /**
   * {@return the type of just the arrays with this dtype and shape}
   *
   * @param dtype the type of the elements
   * @param shape the extents
   */
  public static ArrayType of(DType dtype, Shape shape) {
    return new ArrayType(
        dtype, Arrays.stream(shape.toArray()).mapToObj(Extent.Fixed::new).toList());
  }

  /**
   * {@return the type with these parts}
   *
   * @param dtype null for any
   * @param extents outermost first, with {@link Extent.Open#AXES} at most once
   */
  public static ArrayType of(@Nullable DType dtype, List<? extends Extent> extents) {
    return new ArrayType(dtype, extents);
  }

  /** {@return the type of the elements, or nothing if any will do} */
  public Optional<DType> dtype() {
    return Optional.ofNullable(dtype);
  }

  /** {@return the extents, outermost first; for any shape, just {@link Extent.Open#AXES}} */
  public List<Extent> extents() {
    return extents;
  }

  /**
   * {@return whether an array with this dtype and shape is of this type}
   *
   * @param dtype the array's
   * @param shape the array's
   */
  public boolean fits(DType dtype, Shape shape) {
    return fits(dtype, shape, new HashMap<>());
  }

  /**
   * Checks one of several arrays whose types share names. Like {@link NDArray#expect}, it fixes no
   * extent of a trace, so do not compute with the sizes there.
   *
   * @param what the subject of the message, such as a parameter's name
   * @param dtype the array's
   * @param shape the array's
   * @param sizes what names stand for so far; if the array fits, those that it settles are added
   * @throws IllegalArgumentException if the array is not of this type
   */
  public void check(String what, DType dtype, Shape shape, Map<String, Long> sizes) {
    Map<String, Long> settled = new HashMap<>(sizes);
    if (!fits(dtype, shape.watchedBy(null), settled)) {
      String where =
          extents.stream()
              .flatMap(ExtentMatch::names)
              .distinct()
              .filter(sizes::containsKey)
              .map(name -> name + " = " + sizes.get(name))
              .collect(joining(" and "));
      throw new IllegalArgumentException(
          "%s must be %s%s, but is %s"
              .formatted(what, this, where.isEmpty() ? "" : " with " + where, of(dtype, shape)));
    }
    sizes.putAll(settled);
  }

  private boolean fits(DType dtype, Shape shape, Map<String, Long> sizes) {
    return (this.dtype == null || this.dtype == dtype) && ExtentMatch.fits(extents, shape, sizes);
  }

  /**
   * {@return whether the other is a type that is written the same}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArrayType type && dtype == type.dtype && extents.equals(type.extents);
  }

  /** {@return a hash of the dtype and the extents} */
  @Override
  public int hashCode() {
    return Objects.hash(dtype, extents);
  }

  /** {@return the type in the notation that {@link #parse} reads} */
  @Override
  public String toString() {
    String shape = extents.stream().map(Extent::toString).collect(joining(", ", "[", "]"));
    return dtype == null ? shape : dtype.numpyName() + (extents.equals(ANY_SHAPE) ? "" : shape);
  }
}
