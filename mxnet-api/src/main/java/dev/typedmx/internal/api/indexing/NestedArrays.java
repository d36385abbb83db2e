package dev.typedmx.internal.api.indexing;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.internal.value.NioBuffers;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies between arrays and Java's arrays of arrays, such as {@code float[][]}. */
public final class NestedArrays {
  /** How the flat Java arrays of one primitive type become arrays, and are read from them. */
  private record Element(
      DType dtype, Function<Object, Buffer> wrap, Function<NDArray, Object> read) {}

  private static final Map<Class<?>, Element> ELEMENTS =
      Map.of(
          float.class,
          new Element(DType.FLOAT32, a -> FloatBuffer.wrap((float[]) a), NDArray::toFloatArray),
          double.class,
          new Element(DType.FLOAT64, a -> DoubleBuffer.wrap((double[]) a), NDArray::toDoubleArray),
          int.class,
          new Element(DType.INT32, a -> IntBuffer.wrap((int[]) a), NDArray::toIntArray),
          long.class,
          new Element(DType.INT64, a -> LongBuffer.wrap((long[]) a), NDArray::toLongArray),
          short.class,
          new Element(DType.INT16, a -> ShortBuffer.wrap((short[]) a), NDArray::toShortArray),
          byte.class,
          new Element(DType.INT8, a -> ByteBuffer.wrap((byte[]) a), NDArray::toByteArray),
          char.class,
          new Element(DType.UINT16, a -> CharBuffer.wrap((char[]) a), NDArray::toCharArray),
          boolean.class,
          new Element(DType.BOOL, a -> NioBuffers.of((boolean[]) a), NDArray::toBooleanArray));

  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private NestedArrays() {}

  /** A new array, whose dtype is that of the elements unless one is given. */
  public static NDArray toNative(Scope scope, Object[] data, @Nullable DType dtype) {
    Class<?> primitive = primitiveOf("data", data.getClass());
    int[] extents = firstExtents(data);
    List<Object> rows = new ArrayList<>();
    gather(data, extents, new int[extents.length], 0, rows);
    Shape shape = Shape.of(Arrays.stream(extents).asLongStream().toArray());
    if (shape.size() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "data may have at most %s elements, but its shape is %s. Write it in parts, through buffer()."
              .formatted(MAX_LENGTH, shape));
    }
    Object flat = Array.newInstance(primitive, (int) shape.size());
    int width = extents[extents.length - 1];
    for (int i = 0; i < rows.size(); i++) {
      System.arraycopy(rows.get(i), 0, flat, i * width, width);
    }
    Element element = element(primitive);
    return scope.array(element.wrap.apply(flat), shape, dtype == null ? element.dtype : dtype);
  }

  public static <T> T toJava(NDArray array, Class<T> type) {
    Class<?> primitive = primitiveOf("type", type);
    Shape shape = array.shape();
    if (shape.ndim() != depth(type)) {
      throw new IllegalArgumentException(
          "A %s needs an array of %s axes, but the shape is %s"
              .formatted(type.getSimpleName(), depth(type), shape));
    }
    Object flat = element(primitive).read.apply(array);
    int[] extents = Arrays.stream(shape.toArray()).mapToInt(Math::toIntExact).toArray();
    Object nested = Array.newInstance(primitive, extents);
    List<Object> rows = new ArrayList<>();
    gather(nested, extents, new int[extents.length], 0, rows);
    int width = extents[extents.length - 1];
    for (int i = 0; i < rows.size(); i++) {
      System.arraycopy(flat, i * width, rows.get(i), 0, width);
    }
    return type.cast(nested);
  }

  /** Lists the innermost arrays in row-major order, and refuses what is not a box. */
  private static void gather(
      @Nullable Object part, int[] extents, int[] position, int axis, List<Object> rows) {
    if (part == null) {
      throw new IllegalArgumentException(
          "data needs all its rows, but " + path(position, axis) + " is null");
    }
    if (Array.getLength(part) != extents[axis]) {
      throw new IllegalArgumentException(
          "data is ragged: %s has length %s, but %s has length %s"
              .formatted(
                  path(position, axis),
                  Array.getLength(part),
                  path(new int[axis], axis),
                  extents[axis]));
    }
    if (part instanceof Object[] inner) {
      for (int i = 0; i < inner.length; i++) {
        position[axis] = i;
        gather(inner[i], extents, position, axis + 1, rows);
      }
    } else {
      rows.add(part);
    }
  }

  /** The lengths of data, data[0], data[0][0] and so on. Java keeps none below an empty array. */
  private static int[] firstExtents(Object[] data) {
    int[] extents = new int[depth(data.getClass())];
    Object part = data;
    for (int axis = 0; part != null; axis++) {
      extents[axis] = Array.getLength(part);
      part = part instanceof Object[] inner && inner.length > 0 ? inner[0] : null;
    }
    return extents;
  }

  private static String path(int[] position, int axes) {
    return Arrays.stream(position, 0, axes)
        .mapToObj(i -> "[" + i + "]")
        .collect(Collectors.joining("", "data", ""));
  }

  private static int depth(Class<?> type) {
    return type.isArray() ? 1 + depth(type.getComponentType()) : 0;
  }

  private static Class<?> primitiveOf(String name, Class<?> type) {
    Class<?> inner = type;
    while (inner.isArray()) {
      inner = inner.getComponentType();
    }
    if (!type.isArray() || !inner.isPrimitive()) {
      throw new IllegalArgumentException(
          "%s must be a Java array of primitives, such as float[][], but is %s"
              .formatted(name, type.getSimpleName()));
    }
    return inner;
  }

  private static Element element(Class<?> primitive) {
    return Objects.requireNonNull(ELEMENTS.get(primitive));
  }
}
