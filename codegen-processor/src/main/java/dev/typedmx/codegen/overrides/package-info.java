/** What people add to a spec: repairs, names, defaults and descriptions, each with its reason. */
@NullMarked
package dev.typedmx.codegen.overrides;

import org.jspecify.annotations.NullMarked;
