/** What the layers of the training kit do behind their public face: checks, steps and files. */
@NullMarked
package dev.typedmx.internal.api.nn;

import org.jspecify.annotations.NullMarked;
