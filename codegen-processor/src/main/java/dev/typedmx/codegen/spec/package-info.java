/** What the dumper wrote: a library's registries, as they describe themselves. */
@NullMarked
package dev.typedmx.codegen.spec;

import org.jspecify.annotations.NullMarked;
