package dev.typedmx.codegen.index;

import java.util.List;
import java.util.stream.Stream;

/**
 * The methods of one name in one namespace.
 *
 * @param parameters those of the overload that stands for the others
 * @param nativeNames empty for a composite
 * @param pythonName empty if Python has none
 * @param summary plain text
 */
record IndexRow(
    String name,
    List<String> parameters,
    List<String> nativeNames,
    String pythonName,
    String summary,
    boolean deprecated) {

  /** This row, standing also for another overload. */
  IndexRow and(IndexRow overload) {
    return new IndexRow(
        name,
        parameters,
        Stream.concat(nativeNames.stream(), overload.nativeNames.stream()).distinct().toList(),
        pythonName.isEmpty() ? overload.pythonName : pythonName,
        summary,
        deprecated && overload.deprecated);
  }
}
