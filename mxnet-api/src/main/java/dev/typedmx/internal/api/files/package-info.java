/**
 * Readers for the files that data comes in. They check all that they read, and name the file and
 * the line or offset of a fault. None of them needs the library's datasets or its tracing.
 */
@NullMarked
package dev.typedmx.internal.api.files;

import org.jspecify.annotations.NullMarked;
