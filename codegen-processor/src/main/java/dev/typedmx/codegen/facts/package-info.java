/** What the generated code knows of each kernel: its guards, remedies, traits and groups. */
@NullMarked
package dev.typedmx.codegen.facts;

import org.jspecify.annotations.NullMarked;
