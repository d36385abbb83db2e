package dev.typedmx.codegen.rules;

import dev.typedmx.codegen.shapes.Value;
import org.jspecify.annotations.Nullable;

/**
 * What a rule says of a call.
 *
 * @param result an array, or a list of them for any other result. After an objection nothing is
 *     known of them, so that one mistake is reported once.
 */
public record Outcome(Value result, @Nullable Objection objection) {}
