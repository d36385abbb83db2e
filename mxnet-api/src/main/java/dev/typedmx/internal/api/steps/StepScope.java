package dev.typedmx.internal.api.steps;

import dev.typedmx.DType;
import dev.typedmx.Device;
import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.api.ops.Internal;
import dev.typedmx.api.ops.Nd;
import dev.typedmx.api.ops.Np;
import dev.typedmx.api.ops.Npx;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.edge.NDArrays;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Operator;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A scope for the steps of a function that takes several operator calls. Only the results outlive
 * it.
 */
public final class StepScope extends Scope {
  /** The most axes that the library's slicing, broadcasting and reducing kernels take. */
  public static final int MAX_KERNEL_AXES = 5;

  public final Np np = Np.on(this);
  public final Npx npx = Npx.on(this);
  public final Nd nd = Nd.on(this);
  public final Internal bare = Internal.on(this);

  private StepScope(Scope parent) {
    this(parent, parent.device(), parent.isTraining());
  }

  private StepScope(Scope parent, Device device, boolean training) {
    super(parent, device, training);
  }

  private StepScope(Device device) {
    super(device);
  }

  /** A scope that nothing else closes, and that has no other's modes. */
  public static StepScope open(Device device) {
    return new StepScope(device);
  }

  /**
   * A scope for work that is no step of a user's formula, such as decoding. So it may run while the
   * thread records elsewhere inside the parent.
   */
  public static StepScope inside(Scope parent, Device device) {
    return new StepScope(parent, device, parent.isTraining()).standingAlone();
  }

  /** The same, where calls are neither recorded nor run in training mode. */
  public static StepScope inference(Scope parent) {
    return new StepScope(parent, parent.device(), false).standingAlone().unrecorded();
  }

  /** Runs steps whose result refers to no array of theirs, or to ones that they had adopted. */
  public static <T> T compute(Scope scope, Function<StepScope, T> steps) {
    try (StepScope s = new StepScope(scope)) {
      return steps.apply(s);
    }
  }

  /** Runs steps that only write into arrays which were there before. */
  public static void perform(Scope scope, Consumer<StepScope> steps) {
    try (StepScope s = new StepScope(scope)) {
      steps.accept(s);
    }
  }

  /** Runs steps for one new array, which the scope then owns. */
  public static NDArray one(Scope scope, Function<StepScope, NDArray> steps) {
    return compute(scope, s -> scope.adopt(steps.apply(s)));
  }

  public static List<NDArray> all(Scope scope, Function<StepScope, List<NDArray>> steps) {
    return compute(scope, s -> steps.apply(s).stream().map(scope::adopt).toList());
  }

  /** Answers a request, in its {@code out} if it has one. The steps may return an input. */
  public static NDArray one(Request request, Function<StepScope, NDArray> steps) {
    return all(request, s -> List.of(steps.apply(s))).get(0);
  }

  public static List<NDArray> all(Request request, Function<StepScope, List<NDArray>> steps) {
    return compute(request.scope(), s -> Delivery.answer(s, request, steps.apply(s)));
  }

  /** Does the same where there is no request. */
  public static NDArray one(
      Scope scope,
      List<NDArray> inputs,
      @Nullable NDArray out,
      Function<StepScope, NDArray> steps) {
    return compute(
        scope,
        s ->
            out == null
                ? Delivery.keep(s, scope, inputs, steps.apply(s))
                : Delivery.write(s, List.of(steps.apply(s)), List.of(out)).get(0));
  }

  /** A child whose calls are not recorded, so that their results are constants. */
  public StepScope paused() {
    return new StepScope(this).unrecorded();
  }

  private StepScope unrecorded() {
    Scopes.record(this, false);
    return this;
  }

  private StepScope standingAlone() {
    Scopes.standAlone(this);
    return this;
  }

  /**
   * An array with the values of one, and the gradient of another of the same shape and dtype. That
   * need only have the right slope, and has no gradient of higher order.
   */
  public NDArray restated(NDArray values, NDArray sloped) {
    NDArray result = np.copy(sloped);
    NDArrays.restate(paused(), result, values);
    return result;
  }

  @Override
  protected Operator operator(String name) {
    return Operators.named(name);
  }

  /** Runs the request's operator, with its parameters, on other inputs. */
  public NDArray run(Request request, NDArray... inputs) {
    return request.call(this, List.of(inputs)).one();
  }

  /** The array itself, if it has that dtype. */
  public NDArray as(NDArray a, DType dtype) {
    return a.dtype() == dtype ? a : np.cast(a, dtype);
  }

  public List<NDArray> as(List<NDArray> arrays, DType dtype) {
    return arrays.stream().map(a -> as(a, dtype)).toList();
  }

  /** The array itself, if it is dense. */
  public NDArray dense(NDArray a) {
    return a.storageType() == StorageType.DENSE ? a : nd.castStorage(a, StorageType.DENSE);
  }

  /** The array itself, if it is dense and has that dtype. */
  public NDArray cast(NDArray a, DType dtype) {
    return as(dense(a), dtype);
  }

  /** The array itself, if it has that shape. */
  public NDArray reshape(NDArray a, Shape shape) {
    return unnotedShape(a).equals(shape) ? a : np.reshape(a, shape);
  }

  /** An array repeated to fill a shape, on any number of axes. It may be the array itself. */
  public NDArray broadcast(NDArray a, Shape shape) {
    if (a.shape().size() == shape.size()) {
      return reshape(a, shape);
    }
    if (shape.size() == 0) {
      return zeros(shape, a.dtype());
    }
    if (shape.ndim() <= MAX_KERNEL_AXES) {
      return np.broadcastTo(a, shape);
    }
    NDArray grown = a;
    long inner = 1;
    for (int axis = -1; axis >= -shape.ndim(); axis--) {
      long extent = shape.get(axis);
      if (extent > 1 && (-axis > a.shape().ndim() || a.shape().get(axis) == 1)) {
        long outer = grown.shape().size() / inner;
        grown =
            broadcast(reshape(grown, Shape.of(outer, 1, inner)), Shape.of(outer, extent, inner));
      }
      inner *= extent;
    }
    return reshape(grown, shape);
  }

  /**
   * An array's shape, for a choice that leaves a trace free to serve other extents. What is chosen
   * for an empty array serves no other, so its extents do count as read.
   */
  public static Shape unnotedShape(NDArray a) {
    Shape unnoted = NDArrays.layout(a).shape();
    Shape noted = a.shape();
    return noted.ndim() > 0 && unnoted.size() == 0 ? Shape.of(noted.toArray()) : unnoted;
  }

  /** It leaves a trace free, if the array is not. */
  public static boolean isEmpty(NDArray a) {
    return unnotedShape(a).size() == 0;
  }

  /** Whether to choose steps that serve other extents of an array, though they may be slower. */
  public boolean keepsFree(NDArray a) {
    return Scopes.isTracing(this) && !isEmpty(a) && a.shape().ndim() > 0;
  }

  /** An array repeated to fill the shape of one that {@link #keepsFree}. */
  public NDArray broadcastLike(NDArray a, NDArray like) {
    if (like.shape().ndim() > MAX_KERNEL_AXES) {
      return np.multiply(a, np.onesLike(as(like, a.dtype())));
    }
    NDArray grown = a;
    while (grown.shape().ndim() < like.shape().ndim()) {
      grown = np.expandDims(grown, 0);
    }
    return as(nd.broadcastLike(as(grown, Promotion.carrier(a.dtype())), like), a.dtype());
  }

  /** An extent as one int64, which a trace computes for each run. */
  public NDArray extent(NDArray a, int axis) {
    return nd.sliceAxis(nd.shapeArray(a), 0, axis, axis + 1L);
  }

  /** The int64 positions along an axis, which a trace computes for each run. */
  public NDArray positions(NDArray a, int axis) {
    return as(npx.arangeLike(as(a, DType.FLOAT64), o -> o.axis(axis)), DType.INT64);
  }

  public NDArray real(NDArray a) {
    return as(a, Promotion.real(a.dtype()));
  }

  /** A 0-d array that holds a Long or a Double. */
  public NDArray constant(Number value, DType dtype) {
    return full(Shape.of(), value, dtype);
  }

  public NDArray full(Shape shape, Number value, DType dtype) {
    return Fills.full(this, shape, value, dtype);
  }

  /**
   * A 0-d array that Java fills. Unlike {@link #constant}, it costs no call and passes no parser.
   */
  public NDArray number(double value, DType dtype) {
    return array(new double[] {value}, Shape.of(), dtype);
  }

  public NDArray zeros(Shape shape, DType dtype) {
    return np.zeros(shape, o -> o.dtype(dtype));
  }

  public NDArray take(NDArray a, long[] positions, int axis) {
    return np.take(a, array(positions), o -> o.axis(axis));
  }

  /** The slices along the first axis, each without that axis. */
  public List<NDArray> unstack(NDArray a) {
    return unstack(a, a.shape().get(0));
  }

  /** The same where their number is known, so that a trace need not read it. */
  public List<NDArray> unstack(NDArray a, long count) {
    return LongStream.range(0, count)
        .mapToObj(i -> np.take(a, constant(i, DType.INT64), o -> o.axis(0)))
        .toList();
  }
}
