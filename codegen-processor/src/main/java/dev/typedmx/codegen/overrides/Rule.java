package dev.typedmx.codegen.overrides;

import java.util.List;

/**
 * One entry of an override file.
 *
 * @param skip whether what it selects gets no method, for the reason {@code why}
 * @param declares the arguments that it adds to what it selects
 * @param forms each method that the selected name has so far becomes one method for each of these
 */
public record Rule(
    String where,
    String why,
    Selector selector,
    boolean skip,
    List<Declared> declares,
    List<Form> forms) {
  /** This rule, less some names. */
  Rule sparing(List<String> names) {
    return new Rule(where, why, selector.sparing(names), skip, declares, forms);
  }
}
