package dev.typedmx.codegen.shapes;

/** A string, a choice, or a dtype by its name in NumPy. */
public record Text(String text) implements Value {
  @Override
  public String toString() {
    return text;
  }
}
