package dev.typedmx.codegen.resolve;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Builder;
import java.util.List;
import java.util.Map;

/**
 * A builder before it is named. The parts are those of {@link Builder}.
 *
 * @param start the method that starts it
 */
public record BuilderDraft(
    Draft start,
    Builder.Factory factory,
    List<Argument> typed,
    Map<String, String> initial,
    boolean sendsText) {}
