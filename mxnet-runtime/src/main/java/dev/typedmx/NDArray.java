package dev.typedmx;

import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.spi.Operator;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An array of numbers in native memory, owned by a {@link Scope}.
 *
 * <p>Operators are queued, and return their arrays at once. Reading the elements waits for them,
 * and throws {@link MXNetException} if the computation failed, then and every later time. Once the
 * array or its scope is closed, using it throws {@link IllegalStateException}. Any thread may use
 * an array.
 *
 * <p>Serializing keeps the shape, dtype, storage type and elements, and whether the array is
 * read-only. What is read back is on the CPU, and is freed by the garbage collector unless it is
 * closed or adopted.
 */
public final class NDArray extends ArrayGradients implements Item, AutoCloseable, Serializable {
  private static final long serialVersionUID = 1;

  static {
    Door.install(
        new Door() {
          @Override
          public CallContext context(Scope scope) {
            return scope.context;
          }

          @Override
          public Operator operator(Scope scope, String name) {
            return scope.operator(name);
          }

          @Override
          public ArrayHandle handle(NDArray array) {
            return array.handle();
          }

          @Override
          public NDArray array(Scope scope, ArrayHandle handle) {
            return NDArray.of(scope.owner, handle);
          }
        });
  }

  private final transient ArrayHandle handle;
  // The array that this is a read-only view of. The reference keeps it from the collector.
  private final transient @Nullable NDArray viewed;
  private transient volatile boolean viewClosed;

  private NDArray(ArrayHandle handle, @Nullable NDArray viewed) {
    this.handle = handle;
    this.viewed = viewed;
  }

  /** An array whose handle closes with something else than a scope. */
  static NDArray over(ArrayHandle handle) {
    return new NDArray(handle, null);
  }

  static NDArray of(Owner owner, ArrayHandle handle) {
    NDArray array = over(handle);
    owner.own(handle, array);
    return array;
  }

  /** {@return the extents} */
  @Override
  public Shape shape() {
    Shape shape = layout().shape();
    ArrayHandle.Tracer trace = handle.trace;
    return trace == null ? shape : shape.watchedBy(axis -> trace.noteRead(handle, axis));
  }

  /** {@return the type of the elements} */
  public DType dtype() {
    return layout().dtype();
  }

  /**
   * Checks this array's type. From here on, the compile-time checker knows it too. A trace checks
   * only the arrays that it is made with, and its axes stay free.
   *
   * @param type in {@link ArrayType}'s notation, such as {@code "float32[batch, 10]"}
   * @return this array
   * @throws IllegalArgumentException if the array has another type, or the text is malformed
   */
  public NDArray expect(String type) {
    Layout layout = layout();
    ArrayType.parse(type).check("The array", layout.dtype(), layout.shape(), new HashMap<>());
    return this;
  }

  /** {@return where the elements are} */
  public Device device() {
    return layout().device();
  }

  /** {@return whether the array is dense, or in which way it is sparse} */
  public StorageType storageType() {
    return layout().storageType();
  }

  /** {@return a list of just this array} */
  @Override
  public List<NDArray> arrays() {
    return List.of(this);
  }

  /**
   * {@return the only element, as the nearest double}
   *
   * @throws IllegalStateException unless there is exactly one
   */
  public double item() {
    if (shape().size() != 1) {
      throw new IllegalStateException(
          "item() needs exactly one element, but the shape is " + shape());
    }
    return read(elements -> elements.getDouble(0));
  }

  /**
   * Copies the elements out in row-major order, from any dtype and storage type. Reals round to the
   * nearest float or double, and are cut toward zero for an integer type.
   *
   * @param target has exactly one place for each element between its position and its limit, which
   *     do not move
   * @throws ArithmeticException if an element is outside the range of the target's integer type
   */
  @Override
  public void copyTo(Buffer target) {
    checkCount(shape(), target.remaining());
    read(
        elements -> {
          elements.read(0, target);
          return target;
        });
  }

  /**
   * Copies the elements out in row-major order: true where they are not zero.
   *
   * @param target has exactly one place for each element
   */
  @Override
  public void copyTo(boolean[] target) {
    checkCount(shape(), target.length);
    read(
        elements -> {
          for (int i = 0; i < target.length; i++) {
            target[i] = elements.getDouble(i) != 0;
          }
          return target;
        });
  }

  /** {@return the bits of the elements, in row-major order and the machine's byte order} */
  public byte[] toRawBytes() {
    byte[] bytes = new byte[javaLength(dtype().byteSize())];
    read(elements -> elements.readBytes(0, ByteBuffer.wrap(bytes)));
    return bytes;
  }

  /**
   * Replaces the elements of a dense array, converting as {@link Scope#array(Buffer, Shape, DType)}
   * does. Operators that are already queued still see the old ones.
   *
   * @param source has exactly one value for each element between its position and its limit, which
   *     do not move
   * @throws IllegalArgumentException if the array is read-only or sparse, or its dtype cannot hold
   *     a value; it is then unchanged
   */
  @Override
  public void copyFrom(Buffer source) {
    checkCount(shape(), source.remaining());
    if (isReadOnly() || storageType() != StorageType.DENSE) {
      throw new IllegalArgumentException(
          "Cannot copy into a " + (isReadOnly() ? "read-only" : "sparse") + " array");
    }
    write(elements -> elements.write(0, source));
  }

  /**
   * {@return direct access to the elements, with no copy}
   *
   * @throws IllegalStateException unless the array is dense and on the CPU
   */
  public ArrayBuffer buffer() {
    if (storageType() != StorageType.DENSE || device().type() != Device.Type.CPU) {
      throw new IllegalStateException(
          "Only a dense array on the CPU has a buffer, and this is %s on %s"
              .formatted(layout(), device()));
    }
    return new ArrayBuffer(this);
  }

  /**
   * Returns a view that shows this array's elements, and later changes to them, but cannot be
   * written to. It closes with this array, and adopting it adopts this array. Closing the view
   * leaves this array open.
   *
   * @return the view
   */
  public NDArray asReadOnly() {
    return new NDArray(handle(), original());
  }

  /** {@return whether this is a view that cannot be written to} */
  public boolean isReadOnly() {
    return viewed != null;
  }

  /** {@return whether this array, or its scope, has been closed} */
  public boolean isClosed() {
    return viewClosed || handle.isClosed();
  }

  /**
   * Frees the array before its scope would. Work that is already queued is not disturbed. This
   * never throws, and does nothing the second time.
   */
  @Override
  public void close() {
    if (isReadOnly()) {
      viewClosed = true;
    } else {
      handle.close();
    }
  }

  /**
   * Waits for the elements, and prints them as NumPy's {@code str} does: beyond 1,000, only the
   * edges. A closed or failed array says so instead of throwing.
   *
   * @return the text
   */
  @Override
  public String toString() {
    try {
      return ArrayPrinter.print(this);
    } catch (RuntimeException e) {
      return isClosed() ? "<closed array>" : "<failed array: " + e.getMessage() + ">";
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  @Override
  ArrayHandle handle() {
    if (viewClosed) {
      throw new IllegalStateException("The read-only view is closed");
    }
    handle.checkOpen();
    return handle;
  }

  NDArray original() {
    return viewed == null ? this : viewed;
  }

  Layout layout() {
    try {
      return handle().layout();
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  SparseParts sparseParts() {
    try {
      return SparseParts.of(handle());
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  <T> T read(Function<Elements, T> reader) {
    if (storageType() != StorageType.DENSE) {
      try (SparseParts parts = sparseParts();
          NDArray dense = over(parts.toDense())) {
        return dense.read(reader);
      }
    }
    try {
      return handle().read(reader);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  void write(Consumer<Elements> writer) {
    try {
      handle().write(writer);

    } finally {
      Reference.reachabilityFence(this);
    }
  }

  static void checkCount(Shape shape, long count) {
    if (shape.size() != count) {
      throw new IllegalArgumentException(
          "Shape %s has %s elements, but the Java array or buffer has %s"
              .formatted(shape, shape.size(), count));
    }
  }

  /** {@return the serial form, which is written in place of the array} */
  private Object writeReplace() {
    return new SerialArray(this);
  }

  /**
   * Refuses a stream that holds an array in anything but its serial form.
   *
   * @param in the stream
   * @throws InvalidObjectException always
   */
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("An NDArray is read through its serial form");
  }
}
