package dev.typedmx.internal.api.numpy;

import dev.typedmx.NDArray;
import dev.typedmx.api.ops.Np;
import dev.typedmx.internal.api.steps.StepScope;
import dev.typedmx.spi.Request;
import java.util.List;

/** The kinds of {@link Division} that MXNet 1.9 has no operators for. */
public final class Quotients {
  private Quotients() {}

  /**
   * {@return the result of {@code floorDivide}}
   *
   * @param request the call
   */
  public static NDArray floorDivide(Request request) {
    return Division.divide(
        request, Quotients::realFloor, Quotients::integerFloor, Division.Cut::quotient);
  }

  /**
   * {@return the result of {@code fmod}}
   *
   * @param request the call
   */
  public static NDArray fmod(Request request) {
    return Division.divide(
        request,
        (s, a, b) -> Division.nanAtZero(s, b, s.bare.npFmod(a, b)),
        (s, a, b) -> Division.cut(s, a, b).remainder(),
        Division.Cut::remainder);
  }

  /** Goes by the exact remainder, since a / b may round up to a whole number, as 1 / 0.1 does. */
  /** The result of {@code gcd} for an array and a number. */
  public static List<NDArray> gcdWithNumber(Request request) {
    return Divisors.withNumber(request, (s, a, b) -> s.np.gcd(a, b));
  }

  private static NDArray realFloor(StepScope s, NDArray a, NDArray b) {
    Np np = s.np;
    NDArray remainder = s.bare.npFmod(a, b);
    NDArray cut = np.around(np.divide(np.subtract(a, remainder), b));
    NDArray floor = np.where(Division.signsDiffer(np, remainder, b), np.subtract(cut, 1), cut);
    return np.where(np.equal(b, 0), np.divide(a, b), floor);
  }

  private static NDArray integerFloor(StepScope s, NDArray a, NDArray b) {
    Division.Cut cut = Division.cut(s, a, b);
    return s.np.where(
        Division.signsDiffer(s.np, cut.remainder(), b),
        s.np.subtract(cut.quotient(), 1),
        cut.quotient());
  }
}
