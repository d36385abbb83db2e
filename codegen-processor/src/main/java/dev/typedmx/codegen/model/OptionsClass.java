package dev.typedmx.codegen.model;

import dev.typedmx.codegen.spec.Convention;
import java.util.List;

/**
 * The class that a lambda of options receives.
 *
 * @param enums those of the options, and of the methods' required arguments
 * @param outArray whether one array can be named to receive the result
 * @param outList whether a list can
 * @param keeps whether a composite takes it, so that it must keep its values until they are read
 * @param users the methods that take it; none are listed for the class that many operators share
 */
public record OptionsClass(
    String type,
    Convention convention,
    List<Argument> options,
    List<ValueType.Choice> enums,
    boolean outArray,
    boolean outList,
    boolean keeps,
    List<Method> users) {}
