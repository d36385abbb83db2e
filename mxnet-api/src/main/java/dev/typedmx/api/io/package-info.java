/**
 * File formats. {@link dev.typedmx.api.io.RecordFile} reads RecordIO files, {@link
 * dev.typedmx.api.io.RecordWriter} writes them, and {@link dev.typedmx.api.io.ImageRecord} is the
 * content of one record of images. {@link dev.typedmx.api.io.Images} converts AWT's images, and
 * {@link dev.typedmx.api.io.Safetensors} reads and writes that format's metadata.
 */
@NullMarked
package dev.typedmx.api.io;

import org.jspecify.annotations.NullMarked;
