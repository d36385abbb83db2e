/**
 * Writes a libmxnet's metadata as JSON, in the format of {@code spec.schema.json}.
 *
 * <p>{@code Main} is the command. {@code Dumper} copies the registries into a {@code Spec}, and
 * asks a {@code ProbeSupervisor} for what they omit. That runs {@code ProbeWorker} in a {@code
 * ChildJvm}, because some operators crash the {@code Prober}. For plugins, {@code StarterOverrides}
 * turns the spec into a first override file.
 */
@NullMarked
package dev.typedmx.dumper;

import org.jspecify.annotations.NullMarked;
