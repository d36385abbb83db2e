package dev.typedmx.codegen.model;

/**
 * Where the classes go.
 *
 * @param rootIsScope whether the root extends {@code Scope}, in place of wrapping one
 * @param apiPackage holds the other namespaces, the options classes and the records
 * @param internalPackage holds the table of operators, and is where a {@code through} starts from
 * @param overview that of {@code apiPackage}, as reStructuredText; if empty, it gets none
 */
public record Layout(
    String rootPackage,
    String rootType,
    boolean rootIsScope,
    String apiPackage,
    String internalPackage,
    String overview) {

  /** The class that holds the operators. */
  public String operatorsType() {
    return prefix() + "Operators";
  }

  /** The options class of the operators that have no options of their own. */
  public String sharedOptionsType() {
    return prefix() + "OutOptions";
  }

  // Facades can share a package.
  private String prefix() {
    return rootIsScope ? "" : rootType;
  }
}
