/**
 * What is behind a {@code Model}: a checked graph bound to its arrays, the variants of it that
 * predict and that train, and the tracing that makes one from Java code.
 *
 * <p>Where the inputs make nothing broadcast, a sum of two feature maps and a {@code matmul} of
 * stacks of matrices, as in attention, run with the quicker operators that cannot.
 *
 * <p>Some nodes are called on their own, and the parts between them get the plans: loops and
 * branches, nodes whose values a guard reads or whose results' sizes depend on values, and those
 * that the library answers wrongly. Each costs a wait. A request is answered wholly call by call if
 * the library fails on the graph but not on its calls, or if it brings a NaN or an infinity to a
 * convolution, a max pooling or a softmax, whose quick kernels would hide it.
 *
 * <p>A graph with no guarded operator pays nothing for guards. One with sparse arrays runs call by
 * call, since its storage types are known only then. The last 4,096 sets of input shapes that
 * passed the guards are remembered.
 */
@NullMarked
package dev.typedmx.internal.api.model;

import org.jspecify.annotations.NullMarked;
