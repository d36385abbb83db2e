package dev.typedmx.internal.api.linalg;

import dev.typedmx.api.ops.NpLinalgNormOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the options of a norm that may be of matrices ask for.
 *
 * @param order its order, if that is a number
 * @param named its order, if that has a name
 * @param axes the axes to measure, or null for the method's default
 * @param keepdims whether they stay, with an extent of 1
 */
@SuppressWarnings("ArrayRecordComponent") // It is only passed on, and never compared.
public record NormRequest(
    @Nullable Double order,
    NpLinalgNormOptions.@Nullable Ord named,
    long @Nullable [] axes,
    boolean keepdims) {}
