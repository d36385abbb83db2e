package dev.typedmx.api.programs.route;

import java.util.Locale;

/** What a program showed on a route. */
public record Fault(Route route, Kind kind, String detail) {
  /** What went wrong. */
  public enum Kind {
    VALUE,
    GRADIENT,
    /** A gradient that is NaN or infinite, where the quotient is finite. */
    NAN_GRADIENT,
    /** A moving statistic is not as one pass should leave it. */
    STATE,
    CHANGED_INPUT,
    EXCEPTION,
    DEATH,
    HANG
  }

  public boolean isLike(Fault other) {
    return route == other.route
        && kind == other.kind
        && (kind != Kind.EXCEPTION || gist().equals(other.gist()));
  }

  /** The end of an exception's message, without numbers. Its start describes the call. */
  private String gist() {
    String words = detail.replaceFirst(".* failed: ", "").replaceAll("[^a-zA-Z]", "");
    return words.substring(0, Math.min(30, words.length()));
  }

  public boolean isFatal() {
    return kind == Kind.DEATH || kind == Kind.HANG;
  }

  public String label() {
    return route.label() + " " + kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
