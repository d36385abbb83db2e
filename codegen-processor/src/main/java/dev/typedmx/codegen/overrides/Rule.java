package dev.typedmx.codegen.overrides;

import java.util.List;

/**
 * One entry of an override file.
 *
 * <p>The list {@code legacyFunctions} has the same fields as {@code operators}. A function's counts
 * give its outputs, and the inputs that it does not declare; one that cannot make its output takes
 * it as a last argument. Its first declared parameters are its scalars, and the others go by name,
 * also as the type {@code bytes}. A {@code through} method takes the call as a {@code
 * dev.typedmx.spi.LegacyCall}.
 *
 * <p>Functions go in the namespace with the path {@code legacy}, if there is one. Those named
 * {@code _th_*} go in the class {@code Torch}, and take all their arguments by position, in the
 * declared order.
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
