package dev.typedmx.api.programs.catalogue;

/** Gives up a recipe, whose calls are then taken back. */
final class Unsuitable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unsuitable() {
    super(null, null, false, false);
  }

  static void unless(boolean suitable) {
    if (!suitable) {
      throw new Unsuitable();
    }
  }
}
