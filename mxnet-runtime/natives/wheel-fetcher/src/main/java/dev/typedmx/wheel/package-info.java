/**
 * The build step that turns Apache's Python wheel into the resources of a native artifact: it
 * fetches the wheel with pip, checks it against a pinned hash, keeps it and extracts its libraries.
 * It also adds the texts of their licences.
 */
@NullMarked
package dev.typedmx.wheel;

import org.jspecify.annotations.NullMarked;
