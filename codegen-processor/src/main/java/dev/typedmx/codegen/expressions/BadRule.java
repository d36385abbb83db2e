package dev.typedmx.codegen.expressions;

/** A rule that cannot be compiled. */
public final class BadRule extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final String fault;
  public final String fix;

  public BadRule(String fault, String fix) {
    super(fault);
    this.fault = fault;
    this.fix = fix;
  }

  public BadRule(String fault) {
    this(fault, "see the grammar of rules, to which docs/overrides.md links");
  }
}
