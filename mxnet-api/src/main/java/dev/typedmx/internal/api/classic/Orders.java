package dev.typedmx.internal.api.classic;

import dev.typedmx.NDArray;
import dev.typedmx.internal.api.statistics.Ranking;
import dev.typedmx.internal.api.steps.Parameters;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Call;
import dev.typedmx.spi.Request;
import java.util.List;
import java.util.function.Function;

/** The classic operators that compare, for arrays that may hold NaN. */
public final class Orders {
  private Orders() {}

  /**
   * {@return the result of {@code sort} or {@code topkValues}}
   *
   * @param request the call
   */
  public static NDArray values(Request request) {
    return ranked(
        request, r -> r.values(r.s().run(request, r.numbers()), r.s().run(request, r.classes())));
  }

  /**
   * {@return the result of {@code argsort}}
   *
   * @param request the call
   */
  public static NDArray argsort(Request request) {
    Parameters p = new Parameters(request);
    return ranked(
        request,
        r -> {
          NDArray ordered =
              r.s()
                  .nd
                  .sort(
                      r.classes(),
                      o -> {
                        o.isAscend(p.flag("is_ascend", true));
                        if (p.text("axis", "").equals("None")) {
                          o.axisNone();
                        } else {
                          o.axis((int) p.integer("axis", -1));
                        }
                      });
          return r.positions(
              r.s().run(request, r.numbers()), r.s().run(request, r.classes()), ordered);
        });
  }

  /**
   * {@return the result of {@code topk}}
   *
   * @param request the call
   */
  public static NDArray topk(Request request) {
    return ranked(
        request,
        r -> {
          List<NDArray> byClass = both(r.s(), request, r.classes());
          return r.positions(r.s().run(request, r.numbers()), byClass.get(1), byClass.get(0));
        });
  }

  /**
   * {@return the result of {@code topkMask}}
   *
   * @param request the call
   */
  public static NDArray topkMask(Request request) {
    return ranked(
        request, r -> r.mask(r.s().run(request, r.numbers()), r.s().run(request, r.classes())));
  }

  /**
   * {@return the results of {@code topkBoth}}
   *
   * @param request the call
   */
  public static List<NDArray> topkBoth(Request request) {
    NDArray a = request.inputs().get(0);
    if (!Ranking.isNeededFor(request.scope(), a)) {
      return Requests.resume(request).all();
    }
    return StepScope.all(
        request,
        s -> {
          Ranking r = Ranking.of(s, a);
          List<NDArray> byNumber = both(s, request, r.numbers());
          List<NDArray> byClass = both(s, request, r.classes());
          return List.of(
              r.values(byNumber.get(0), byClass.get(0)),
              r.positions(byNumber.get(1), byClass.get(1), byClass.get(0)));
        });
  }

  /**
   * {@return the results of {@code sort} by name or in a graph}
   *
   * @param request the call
   */
  public static List<NDArray> sortWithNan(Request request) {
    return List.of(values(request));
  }

  /**
   * {@return the results of {@code argsort} by name or in a graph}
   *
   * @param request the call
   */
  public static List<NDArray> argsortWithNan(Request request) {
    return List.of(argsort(request));
  }

  /**
   * {@return the results of {@code topk} by name or in a graph}
   *
   * @param request the call
   */
  public static List<NDArray> topkWithNan(Request request) {
    return switch (new Parameters(request).text("ret_typ", "indices")) {
      case "value" -> List.of(values(request));
      case "mask" -> List.of(topkMask(request));
      case "both" -> topkBoth(request);
      default -> List.of(topk(request));
    };
  }

  /**
   * {@return a sign, which is NaN for NaN}
   *
   * @param request the call
   */
  public static NDArray sign(Request request) {
    NDArray a = request.inputs().get(0);
    if (!a.dtype().isFloatingPoint() || StepScope.unnotedShape(a).size() == 0) {
      return request.one();
    }
    // Clipping keeps NaN, and each of these steps keeps an array sparse.
    return StepScope.one(
        request,
        s ->
            s.nd.elemwiseAdd(
                s.run(request, a), s.nd.stopGradient(s.nd.multiply(s.nd.clip(a, -1, 1), 0))));
  }

  /**
   * {@return the results of {@code bipartiteMatching}, in which a score of NaN matches nothing}
   *
   * @param request the call
   */
  public static List<NDArray> matching(Request request) {
    NDArray scores = request.inputs().get(0);
    if (!Ranking.isNeededFor(request.scope(), scores)) {
      return Requests.resume(request).all();
    }
    double worst =
        Requests.flag(request, "is_ascend") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
    return StepScope.all(
        request, s -> request.call(s, List.of(withoutNan(s, scores, worst))).all());
  }

  static NDArray withoutNan(StepScope s, NDArray a, double instead) {
    return s.bare.npWhere(s.np.isnan(a), s.constant(instead, a.dtype()), a);
  }

  private static NDArray ranked(Request request, Function<Ranking, NDArray> steps) {
    NDArray a = request.inputs().get(0);
    return Ranking.isNeededFor(request.scope(), a)
        ? StepScope.one(request, s -> steps.apply(Ranking.of(s, a)))
        : request.one();
  }

  private static List<NDArray> both(StepScope s, Request request, NDArray keys) {
    Call call = request.call(s, List.of(keys));
    call.putText("ret_typ", "both");
    return call.all();
  }
}
