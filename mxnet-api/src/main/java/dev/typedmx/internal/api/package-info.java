/** What the API is built from. Nothing here is for users, and all of it may change. */
@NullMarked
package dev.typedmx.internal.api;

import org.jspecify.annotations.NullMarked;
