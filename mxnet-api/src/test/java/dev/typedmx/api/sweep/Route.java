package dev.typedmx.api.sweep;

import java.util.Locale;

/** The way by which a call reaches the library. */
enum Route {
  /** Through {@code mx.invoke}. */
  INVOKE,
  /** Through each typed method that can express it. */
  TYPED,
  /** Through {@code mx.invoke} in a recording scope, and then back from all its results. */
  GRADIENT,
  /** Through a plain {@code Scope}, which has no guards and never trains. */
  BARE;

  String text() {
    return name().toLowerCase(Locale.ROOT);
  }
}
