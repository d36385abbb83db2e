/**
 * Runs graphs that Python exported, and compares their results with Python's.
 *
 * <p>{@code export.py} writes the graphs. {@code Exports} loads each in a child JVM, and compares
 * seven predictions, a plain and a recorded {@code forward}, and copies made by {@code export} and
 * by serialization.
 *
 * <p>It prints each export that is not right, then its counts. The exit status is 1 unless all the
 * rest were refused by {@code loadModel}. {@code --only=REGEX} for the script, or a last argument
 * for {@code Exports}, chooses by name or label. {@code ExportsTest} runs twelve stored exports,
 * and with {@code -Ppython} a slice from each Python.
 *
 * <p>These are the families of graphs:
 *
 * <ul>
 *   <li>{@code call}: Each recorded call, under the classic shapes and NumPy's
 *   <li>{@code chain}: Each operator straight after convolutions of one to three axes, and after
 *       views
 *   <li>{@code function}: Each function of {@code np}, {@code npx} and {@code sym}, with its
 *       defaults
 *   <li>{@code spelled}: The lines of {@code expressions.txt}. Add a case there.
 *   <li>{@code layer}, {@code zoo}: Gluon's layers, cells, losses and transforms, alone and after a
 *       convolution; its model zoo, with random weights
 *   <li>{@code fused}: Graphs after {@code optimize_for}, and after quantization
 * </ul>
 *
 * <p>Python's results come from its plain kernels where it has them, since its oneDNN kernels share
 * the faults that are sought. What Python itself cannot run is listed in {@code skipped.tsv}.
 * Random results are compared by shape and dtype.
 */
@NullMarked
package dev.typedmx.api.exports;

import org.jspecify.annotations.NullMarked;
