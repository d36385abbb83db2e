/** Holds a trace to its function at sizes other than those that it was traced on. */
package dev.typedmx.api.sizes;
