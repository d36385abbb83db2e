/**
 * Serial forms. Streams hold the names of these classes and their components, so none may change.
 * The package is not exported, and is no part of the API.
 */
@NullMarked
package dev.typedmx.serial;

import org.jspecify.annotations.NullMarked;
