package dev.typedmx.internal.api.statistics;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.Operators;
import dev.typedmx.internal.api.steps.Extents;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.Promotion;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.internal.edge.Scopes;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The options {@code where}, {@code initial} and a real {@code ddof}. Each wrapper takes the call,
 * and the means to answer one without them. An element that is left out is replaced by one that
 * changes nothing.
 */
public final class MaskedReductions {
  private static final String WHOLE = "initial_whole";
  private static final String REAL = "initial_real";
  private static final String REAL_DDOF = "ddof_real";

  private MaskedReductions() {}

  /** The wrapper of {@code sum} and {@code any}. */
  public static NDArray fromZero(Request request, Function<Request, NDArray> rest) {
    return folded(request, rest, 0);
  }

  /** The wrapper of {@code prod} and {@code all}. */
  public static NDArray fromOne(Request request, Function<Request, NDArray> rest) {
    return folded(request, rest, 1);
  }

  /** The wrapper of {@code max} and {@code min}. */
  public static NDArray extreme(Request given, Function<Request, NDArray> rest) {
    Request request = Reductions.withoutIdleAxis(given);
    Number initial = initial(request);
    if (initial == null) {
      if (hasMask(request)) {
        throw new IllegalArgumentException(
            "where needs initial too, since no elements have no greatest or least");
      }
      return rest.apply(request);
    }
    NDArray a = request.first();
    return StepScope.one(
        request,
        s -> {
          NDArray start = start(s, initial, a.dtype());
          NDArray kept = masked(s, request, a, start);
          if (StepScope.isEmpty(a)) {
            return s.broadcast(
                start, Reductions.sum(s, new Parameters(request), s.real(a)).shape());
          }
          NDArray found = rest.apply(plain(s, request, kept));
          return request.operator() == Operators.OP_NPI_MAX
              ? s.np.maximum(found, start)
              : s.np.minimum(found, start);
        });
  }

  /** The wrapper of {@code mean}, {@code var} and {@code std}. */
  public static NDArray moment(Request request, Function<Request, NDArray> rest) {
    if (!hasMask(request) && !hasUnusualDdof(request)) {
      return rest.apply(request.without(REAL_DDOF));
    }
    DType dtype = new Parameters(request).dtype(Promotion.real(request.first().dtype()));
    return StepScope.one(request, s -> s.as(moment(s, request), dtype));
  }

  /** The operators take a whole number, and none that may pass the count. */
  private static boolean hasUnusualDdof(Request request) {
    Parameters p = new Parameters(request);
    long ddof = p.integer("ddof", 0);
    Shape shape = StepScope.unnotedShape(request.first());
    return p.has(REAL_DDOF)
        || (ddof > 1 && (Scopes.isTracing(request.scope()) || ddof > Reductions.count(p, shape)));
  }

  private static NDArray moment(StepScope s, Request request) {
    Np np = s.np;
    Parameters p = new Parameters(request);
    NDArray zero = s.constant(0L, DType.FLOAT64);
    NDArray a = masked(s, request, s.as(request.first(), DType.FLOAT64), zero);
    NDArray ones = masked(s, request, np.onesLike(a), zero);
    NDArray count = Reductions.sum(s, p, ones);
    if (request.operator() == Operators.OP_NPI_MEAN) {
      return np.divide(Reductions.sum(s, p, a), count);
    }
    NDArray mean = np.divide(Reductions.sum(s, p, a, true), Reductions.sum(s, p, ones, true));
    NDArray squares = np.square(masked(s, request, np.subtract(a, mean), zero));
    NDArray freedom = np.maximum(np.subtract(count, p.real(REAL_DDOF, p.real("ddof", 0))), 0);
    return Reductions.rootIfAsked(s, request, np.divide(Reductions.sum(s, p, squares), freedom));
  }

  private static NDArray folded(Request given, Function<Request, NDArray> rest, long identity) {
    Request request = Reductions.withoutIdleAxis(given);
    Number initial = initial(request);
    if (initial == null && !hasMask(request)) {
      return rest.apply(request);
    }
    NDArray a = request.first();
    return StepScope.one(
        request,
        s -> {
          NDArray kept = masked(s, request, a, s.constant(identity, a.dtype()));
          NDArray result = rest.apply(plain(s, request, kept));
          if (initial == null) {
            return result;
          }
          NDArray start = start(s, initial, result.dtype());
          return identity == 0 ? s.np.add(result, start) : s.np.multiply(result, start);
        });
  }

  private static boolean hasMask(Request request) {
    return request.inputCount() > 1;
  }

  private static @Nullable Number initial(Request request) {
    Parameters p = new Parameters(request);
    if (p.has(WHOLE)) {
      return p.integer(WHOLE);
    }
    return p.has(REAL) ? p.number(REAL) : null;
  }

  private static NDArray start(StepScope s, Number initial, DType dtype) {
    Promotion.checkHeld("initial", initial, dtype);
    return s.constant(initial, dtype);
  }

  private static NDArray masked(StepScope s, Request request, NDArray a, NDArray instead) {
    if (!hasMask(request)) {
      return a;
    }
    NDArray where = request.inputs().get(1);
    Shape shape = StepScope.unnotedShape(where);
    if (where.dtype() != DType.BOOL || !Extents.fills(shape, StepScope.unnotedShape(a))) {
      throw new IllegalArgumentException(
          "where must be bools that broadcast to the shape %s, but is %s of shape %s"
              .formatted(a.shape(), where.dtype().numpyName(), shape));
    }
    return StepScope.isEmpty(a) ? a : s.np.where(where, a, instead);
  }

  private static Request plain(StepScope s, Request request, NDArray a) {
    return request.without(WHOLE).without(REAL).call(s, List.of(a)).request();
  }
}
