package dev.typedmx;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.call.CallContext;
import dev.typedmx.internal.call.Engine;
import dev.typedmx.internal.call.Seeds;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.grad.BackwardPass;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.memory.SparseParts;
import dev.typedmx.internal.value.Elements;
import dev.typedmx.internal.value.Layout;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Operator;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Owns the arrays that are made through it, and frees them all when it is closed.
 *
 * <p>A scope also holds the device that new arrays go to and the modes that operators run in. Any
 * thread may use or close it. Once it is closed, using it or its arrays throws {@link
 * IllegalStateException}. Programs use the subclass {@code MX}, which adds the typed operators.
 */
public abstract class Scope extends ArrayFactories implements AutoCloseable {
  final CallContext context;
  final Owner owner;

  /**
   * Opens a scope that has no parent, loading the library if need be.
   *
   * @param device where new arrays go
   * @throws IllegalArgumentException if the library cannot use the device
   */
  protected Scope(Device device) {
    this(device, false);
  }

  /**
   * Opens a scope that has no parent, loading the library if need be.
   *
   * @param device where new arrays go
   * @param collected whether arrays are also freed as they become unreachable, so that the scope
   *     need not be closed
   * @throws IllegalArgumentException if the library cannot use the device
   */
  protected Scope(Device device, boolean collected) {
    Libmxnet.load();

    this.context = new CallContext(usable(device), collected);
    this.owner = context.owner;
  }

  /**
   * Opens a scope that closes with its parent at the latest. The collector plays no part in it.
   *
   * @param parent the enclosing scope
   * @param device where new arrays go
   * @param training whether operators such as dropout behave as in training
   * @throws IllegalArgumentException if the library cannot use the device
   */
  protected Scope(Scope parent, Device device, boolean training) {

    this.context = new CallContext(parent.context, usable(device), training);
    this.owner = context.owner;
  }

  /** {@return how many native handles are open in this process, apart from the runtime's caches} */
  public static long liveHandles() {
    return Handle.live();
  }

  /**
   * How many bytes the elements of this process's open arrays take, with their gradients and the
   * parameters of models. A sparse array counts as at most 4 MB. MXNet's workspaces and caches are
   * not counted. It visits every array, so call it to report, and not for each operator.
   *
   * @return the number of bytes
   */
  public static long liveBytes() {
    return ArrayHandle.liveBytes();
  }

  /** {@return where this scope's new arrays go} */
  public final Device device() {
    return context.device;
  }

  /** {@return whether operators such as dropout behave as in training} */
  public final boolean isTraining() {
    return context.training;
  }

  /** {@return whether calls are recorded, so that their results can be differentiated} */
  public final boolean isRecording() {
    return context.isRecording();
  }

  /**
   * Copies values into a new array. Reals round to the nearest value of a floating-point dtype, and
   * are cut toward zero for an integer one. Anything but zero is a true bool.
   *
   * @param data the elements in row-major order, from its position to its limit, which do not move;
   *     a ByteBuffer holds signed 8-bit numbers, and {@link #fromRawBytes} takes bits
   * @param shape a shape with exactly that many elements
   * @param dtype the type to convert them to
   * @return the array
   * @throws IllegalArgumentException if the counts differ, or an integer dtype cannot hold a value
   */
  @Override
  public final NDArray array(Buffer data, Shape shape, DType dtype) {
    Layout layout = Layout.dense(shape, dtype, device());
    NDArray.checkCount(shape, data.remaining());
    return create(layout, elements -> elements.write(0, data));
  }

  /**
   * Copies bits into a new array with no conversion, as for unsigned pixels or stored float16s.
   *
   * @param bytes the elements in row-major order and the machine's byte order, from its position to
   *     its limit, which do not move
   * @param shape the extents
   * @param dtype the type that the bytes encode
   * @return the array
   * @throws IllegalArgumentException unless there are exactly enough bytes
   */
  public final NDArray fromRawBytes(ByteBuffer bytes, Shape shape, DType dtype) {
    Layout layout = Layout.dense(shape, dtype, device());
    if (layout.bytes() != bytes.remaining()) {
      throw new IllegalArgumentException(
          "An array of %s has %s bytes, but the buffer has %s"
              .formatted(layout, layout.bytes(), bytes.remaining()));
    }
    return create(layout, elements -> elements.writeBytes(0, bytes));
  }

  /**
   * Copies its parts into a new matrix in compressed sparse row format.
   *
   * @param values the stored values, row after row
   * @param indices the column of each value, ascending within a row
   * @param indptr where each row starts among the values, then the number of values
   * @param shape the numbers of rows and columns
   * @return the matrix, with the dtype of {@code values}
   * @throws IllegalArgumentException if the parts break these rules
   */
  public final NDArray csr(NDArray values, NDArray indices, NDArray indptr, Shape shape) {
    return sparse(
        StorageType.CSR, values, integers("indices", indices), integers("indptr", indptr), shape);
  }

  /**
   * Copies its parts into a new row-sparse array.
   *
   * @param values the stored slices along the first axis
   * @param indices the position of each slice, ascending
   * @param shape the extents of the whole array
   * @return the array, with the dtype of {@code values}
   * @throws IllegalArgumentException if the parts break these rules
   */
  public final NDArray rowSparse(NDArray values, NDArray indices, Shape shape) {
    return sparse(StorageType.ROW_SPARSE, values, integers("indices", indices), new long[0], shape);
  }

  /**
   * {@return a dense copy of the values that a sparse array stores}
   *
   * @param sparse a CSR or row-sparse array
   */
  public final NDArray sparseValues(NDArray sparse) {
    return NDArray.of(owner, partsOf(sparse).values());
  }

  /**
   * {@return an int64 copy of the column of each stored value, or the position of each stored row}
   *
   * @param sparse a CSR or row-sparse array
   */
  public final NDArray sparseIndices(NDArray sparse) {
    try (SparseParts parts = partsOf(sparse)) {
      return array(parts.indices());
    }
  }

  /**
   * {@return an int64 copy of where each row starts among the values, then the number of values}
   *
   * @param csr a CSR array
   */
  public final NDArray sparseIndptr(NDArray csr) {
    if (csr.storageType() != StorageType.CSR) {
      throw new IllegalArgumentException(
          "Only a CSR array has an indptr, and this is " + csr.layout());
    }
    try (SparseParts parts = partsOf(csr)) {
      return array(parts.indptr());
    }
  }

  /**
   * Takes over an item's arrays from whatever owns them, so that they close with this scope.
   *
   * @param <T> the item's form
   * @param item an array, or a group of them
   * @return the same item
   */
  public final <T extends Item> T adopt(T item) {
    owner.checkOpen();
    List<NDArray> arrays = item.arrays();
    // If one is closed, none moves.
    arrays.forEach(NDArray::handle);
    for (NDArray array : arrays) {
      owner.own(array.handle(), array.original());
    }
    return item;
  }

  /**
   * Runs an operator by its native name.
   *
   * @param op the operator's native name
   * @param inputs its inputs, in order
   * @param params its parameters, which are passed as they are written
   * @return its outputs, owned by this scope
   * @throws MXNetException if the library has no such operator, or refuses the call
   */
  public final List<NDArray> invoke(String op, List<NDArray> inputs, Map<String, String> params) {
    return call(op, inputs, params).all();
  }

  /**
   * Runs an operator by its native name, and writes its outputs into existing arrays.
   *
   * @param op the operator's native name
   * @param inputs its inputs, in order
   * @param params its parameters, which are passed as they are written
   * @param out an array for each output
   * @return the arrays of {@code out}, with no change of owner
   * @throws MXNetException if the library has no such operator, or refuses the call
   */
  public final List<NDArray> invoke(
      String op, List<NDArray> inputs, Map<String, String> params, List<NDArray> out) {
    Call call = call(op, inputs, params);
    call.out(out);
    return call.all();
  }

  /**
   * {@return what is known of an operator that {@code invoke} is asked to run} Here nothing is, so
   * its arrays go to the library just as they were given.
   *
   * @param name its native name
   */
  protected Operator operator(String name) {
    return Operator.named(name).inPlace();
  }

  /**
   * As {@link NDArray#backward(Consumer)}, for the sum of several results.
   *
   * @param heads results of recorded calls
   * @param options sets the options
   */
  public final void backward(List<NDArray> heads, Consumer<BackwardOptions> options) {
    owner.checkOpen();
    try {
      BackwardOptions.pass(heads, options).intoVariables();
    } finally {
      Reference.reachabilityFence(heads);
    }
  }

  /**
   * Differentiates the sum of some results into new arrays, and leaves {@link NDArray#grad} alone.
   * If this scope is recording, that is recorded too and nothing is freed, which gives gradients of
   * higher order where the operators have them.
   *
   * @param heads results of recorded calls
   * @param variables arrays with a gradient attached, on which the heads depend
   * @return the gradient of each variable
   */
  public final List<NDArray> gradients(List<NDArray> heads, List<NDArray> variables) {
    return gradients(heads, variables, options -> {});
  }

  /**
   * As {@link #gradients(List, List)}, with options.
   *
   * @param heads results of recorded calls
   * @param variables arrays with a gradient attached, on which the heads depend
   * @param options sets the options
   * @return the gradient of each variable
   */
  public final List<NDArray> gradients(
      List<NDArray> heads, List<NDArray> variables, Consumer<BackwardOptions> options) {
    try {
      BackwardPass pass = BackwardOptions.pass(heads, options);
      return Door.get().arrays(this, pass.toNewArrays(context, Door.get().handles(variables)));
    } finally {
      Reference.reachabilityFence(heads);
      Reference.reachabilityFence(variables);
    }
  }

  /**
   * Restarts the random generators, so that the same calls on this thread give the same numbers.
   * Other threads get different streams, which depend on the order of their calls. Virtual threads
   * share one stream. Without a seed, the numbers differ from run to run.
   *
   * @param seed any integer
   */
  public final void seed(long seed) {
    owner.checkOpen();
    Seeds.seed(seed);
  }

  /**
   * Waits for all the work that is queued in the process.
   *
   * @throws MXNetException for a failure not yet reported, of an array in this scope, an ancestor
   *     or a descendant, or of an array that was closed unread, if this tree of scopes had called
   *     its operator
   */
  public final void waitAll() {
    owner.checkOpen();
    Engine.waitAll(owner);
  }

  /**
   * Closes the scope's children and frees all that it owns. Work that is already queued is not
   * disturbed. This never throws, and does nothing the second time.
   */
  @Override
  public final void close() {
    context.close();
  }

  private Call call(String op, List<NDArray> inputs, Map<String, String> params) {
    Call call = Call.of(this, operator(requireNonNull(op, "op")));
    call.inputs(0, "inputs", inputs);
    if (inputs.isEmpty() && !device().equals(Device.cpu())) {
      call.putDevice("ctx");
    }
    requireNonNull(params, "params").forEach(call::putText);
    return call;
  }

  private NDArray create(Layout layout, Consumer<Elements> filler) {
    owner.checkOpen();
    return NDArray.of(owner, ArrayHandle.create(layout, filler));
  }

  private NDArray sparse(
      StorageType type, NDArray values, long[] indices, long[] indptr, Shape shape) {
    owner.checkOpen();
    Layout layout = new Layout(requireNonNull(shape, "shape"), values.dtype(), type, device());
    try {
      return NDArray.of(owner, SparseParts.assemble(layout, values.handle(), indices, indptr));
    } finally {
      Reference.reachabilityFence(values);
    }
  }

  private static SparseParts partsOf(NDArray sparse) {
    if (sparse.storageType() == StorageType.DENSE) {
      throw new IllegalArgumentException("The array is dense, so it has no sparse parts");
    }
    return sparse.sparseParts();
  }

  private static long[] integers(String name, NDArray list) {
    Layout layout = requireNonNull(list, name).layout();
    if (layout.shape().ndim() != 1
        || layout.dtype().isFloatingPoint()
        || layout.dtype() == DType.BOOL) {
      throw new IllegalArgumentException(name + " must be integers on one axis, but is " + layout);
    }
    try {
      return list.toLongArray();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(name + " has an entry too large for any axis", e);
    }
  }

  private static Device usable(Device device) {
    if (requireNonNull(device, "device").type() == Device.Type.GPU
        && device.id() >= Device.gpuCount()) {
      throw new IllegalArgumentException(
          "Cannot use %s: this libmxnet finds %s GPUs. Use Device.cpu(), or point -Dmxnet.library at a build with CUDA."
              .formatted(device, Device.gpuCount()));
    }
    return device;
  }
}
