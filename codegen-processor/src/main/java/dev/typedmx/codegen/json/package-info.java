/** JSON whose every value knows its place in its file, so that a fault can name it. */
@NullMarked
package dev.typedmx.codegen.json;

import org.jspecify.annotations.NullMarked;
