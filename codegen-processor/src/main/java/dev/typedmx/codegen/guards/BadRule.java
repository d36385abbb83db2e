package dev.typedmx.codegen.guards;

/** A rule that cannot be compiled. */
final class BadRule extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String fault;
  final String fix;

  BadRule(String fault, String fix) {
    super(fault);
    this.fault = fault;
    this.fix = fix;
  }

  BadRule(String fault) {
    this(fault, "see the grammar of guards in docs/overrides.md");
  }
}
