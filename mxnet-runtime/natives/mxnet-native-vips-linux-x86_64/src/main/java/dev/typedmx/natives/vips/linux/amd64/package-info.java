/** The libraries of one wheel, as resources, and the service that hands them to the runtime. */
@NullMarked
package dev.typedmx.natives.vips.linux.amd64;

import org.jspecify.annotations.NullMarked;
