/**
 * Turns the reStructuredText of native descriptions into Javadoc.
 *
 * <p>{@link dev.typedmx.codegen.rst.RstDocument} is the way in. A block parser and an inline parser
 * build an immutable tree, and a writer prints it as HTML. The parsers forgive what MXNet's authors
 * often do: they leave out blank lines, indent unevenly, and write code with no markup. All native
 * text reaches the output through one escaping function.
 */
@NullMarked
package dev.typedmx.codegen.rst;

import org.jspecify.annotations.NullMarked;
