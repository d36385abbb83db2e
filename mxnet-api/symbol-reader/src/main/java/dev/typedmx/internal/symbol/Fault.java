package dev.typedmx.internal.symbol;

/**
 * What is wrong with a file.
 *
 * @param place such as {@code nodes[1] (act), inputs[0]}; empty for the whole file
 * @param problem such as {@code is 7}
 */
public record Fault(String place, String problem, String fix) {
  /** The fault of a file that is no graph at all. */
  static Fault ofFile(String problem) {
    return new Fault(
        "",
        problem,
        "give the file that MXNet's export or save_checkpoint wrote, such as net-symbol.json");
  }

  @Override
  public String toString() {
    return (place.isEmpty() ? "it " : place + ": ") + problem + ". Fix: " + fix + ".";
  }
}
