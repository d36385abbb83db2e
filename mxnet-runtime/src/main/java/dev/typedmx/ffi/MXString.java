package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Scope;
import org.jspecify.annotations.Nullable;

/**
 * A native string object. It is stored as UTF-8, read as Java's chars, and may hold NULs. It equals
 * another of its class with the same text; compare it to a {@code String} with {@link
 * String#contentEquals(CharSequence)}.
 */
public final class MXString extends MXObject implements CharSequence {
  private final String text;

  MXString(MXObject plain) {
    super(plain);
    text = (String) requireNonNull(plain.unbox());
  }

  /**
   * {@return a new native string}
   *
   * @param scope owns it
   * @param text its content
   * @throws IllegalArgumentException if the text has half of a surrogate pair
   * @throws UnsupportedOperationException on MXNet 1.9
   */
  public static MXString of(Scope scope, CharSequence text) {
    ObjectTypes.requireSupport("MXString");
    return (MXString)
        requireNonNull(PackedFunction.get("_String").call(scope, requireNonNull(text, "text")));
  }

  @Override
  public MXString retain(Scope scope) {
    return (MXString) super.retain(scope);
  }

  /** {@return how many UTF-16 units the text has} */
  @Override
  public int length() {
    return toString().length();
  }

  /** Gives the UTF-16 unit at a position. */
  @Override
  public char charAt(int index) {
    return toString().charAt(index);
  }

  /** Copies a range of the text. */
  @Override
  public String subSequence(int start, int end) {
    return toString().substring(start, end);
  }

  /**
   * {@return whether the other is an {@code MXString} with the same text}
   *
   * @param other any object
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MXString that && text.equals(that.text);
  }

  /** {@return the hash of the text as a {@code String}} */
  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /**
   * {@return the text}
   *
   * @throws IllegalStateException if this is closed
   */
  @Override
  public String toString() {
    handle();
    return text;
  }
}
