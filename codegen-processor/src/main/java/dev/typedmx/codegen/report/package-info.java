/** Problems with the input files, gathered so that one run reports them all. */
@NullMarked
package dev.typedmx.codegen.report;

import org.jspecify.annotations.NullMarked;
