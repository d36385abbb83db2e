package dev.typedmx.codegen.shapes;

import dev.typedmx.ArrayType;
import dev.typedmx.DType;
import dev.typedmx.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An array's type. Whatever is no dtype or no extent becomes unknown.
 *
 * @param dtype a {@link Text} or {@link Open#UNKNOWN}
 * @param shape of {@link Size}, {@link Open#UNKNOWN} and {@link Open#GAP}
 */
public record Array(Value dtype, Items shape) implements Value {
  public static final Array ANY = new Array(Open.UNKNOWN, Items.ANY);

  public Array {
    dtype = Dtypes.isDtype(dtype) ? dtype : Open.UNKNOWN;
    List<Value> extents = new ArrayList<>();
    for (Value extent : shape.entries()) {
      boolean valid = extent instanceof Size size && !(size.isConstant() && size.constant() < 0);
      extents.add(valid || extent == Open.GAP ? extent : Open.UNKNOWN);
    }
    shape = new Items(extents);
  }

  /** A type in which each name stands for every size. */
  public static Array of(ArrayType type) {
    return of(type, Size::named);
  }

  /** A type, with what its names stand for. */
  public static Array of(ArrayType type, Function<String, Value> names) {
    List<Value> extents = new ArrayList<>();
    for (Extent extent : type.extents()) {
      extents.add(Numbers.of(extent, names));
    }
    Value dtype =
        type.dtype().isPresent() ? Value.constant(type.dtype().get().name()) : Open.UNKNOWN;
    return new Array(dtype, new Items(extents));
  }

  public ArrayType toType() {
    List<Extent> extents = new ArrayList<>();
    for (Value extent : shape.entries()) {
      extents.add(
          extent instanceof Size size
              ? size.toExtent()
              : extent == Open.GAP ? Extent.Open.AXES : Extent.Open.AXIS);
    }
    return ArrayType.of(
        dtype instanceof Text name ? DType.valueOf(name.text().toUpperCase(Locale.ROOT)) : null,
        extents);
  }

  /** Whether it is known to have no elements. */
  public boolean isEmpty() {
    for (Value extent : shape.entries()) {
      if (extent.isFalse()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Array that && dtype.equals(that.dtype) && shape.equals(that.shape);
  }

  @Override
  public int hashCode() {
    return 31 * dtype.hashCode() + shape.hashCode();
  }

  @Override
  public String toString() {
    return toType().toString();
  }
}
