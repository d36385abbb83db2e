package dev.typedmx.codegen.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of methods.
 *
 * @param path the accessors that lead to it, joined by dots; empty for the root
 * @param superclass a hand-written class of the same package that adds methods to it
 * @param python the Python module that it mirrors
 */
public record Namespace(
    String path,
    String type,
    @Nullable String superclass,
    @Nullable String python,
    String description,
    List<Method> methods) {

  public static String parentOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('.')));
  }

  public static String accessorOf(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }

  /** How a method is reached from the root: {@code np().linalg().svd}. */
  public static String route(String path, String method) {
    return path.isEmpty() ? method : path.replace(".", "().") + "()." + method;
  }

  public boolean isRoot() {
    return path.isEmpty();
  }
}
