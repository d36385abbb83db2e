package dev.typedmx.codegen.checker.facts;

import org.jspecify.annotations.Nullable;

/**
 * How long an array lasts.
 *
 * @param sites each call that may have made it. Once an array from one of them has reached code
 *     that is not followed, that code may have given it another owner.
 * @param self the array, if it is surely one particular array
 * @param owner the scope that made it, if that is sure
 * @param end why it is closed, if it was so on each of the paths that meet here
 */
public record Lifetime(
    Bits sites, @Nullable Life self, @Nullable Life owner, Life.@Nullable End end) {
  public static final Lifetime UNTRACKED = new Lifetime(Bits.NONE, null, null, null);

  public Lifetime ended(Life.End how) {
    return new Lifetime(Bits.NONE, null, null, how);
  }

  /** That of one of several arrays, or of a view, through which no particular one is closed. */
  public Lifetime shared() {
    return new Lifetime(sites, null, owner, end);
  }

  Lifetime join(Lifetime other) {
    return new Lifetime(
        sites.or(other.sites),
        self == other.self ? self : null,
        owner == other.owner ? owner : null,
        other.end == null ? null : end);
  }
}
