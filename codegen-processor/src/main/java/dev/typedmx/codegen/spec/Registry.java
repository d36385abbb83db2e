package dev.typedmx.codegen.spec;

/** A list of things that the library offers. */
public enum Registry {
  OPERATORS("operators", "operator"),
  DATASETS("datasets", "dataset"),
  BATCHIFY_FUNCTIONS("batchifyFunctions", "batchify function"),
  DATA_ITERATORS("dataIterators", "data iterator"),
  LEGACY_FUNCTIONS("legacyFunctions", "legacy function");

  private final String field;
  private final String member;

  Registry(String field, String member) {
    this.field = field;
    this.member = member;
  }

  /** Its field in spec and override files. */
  public String field() {
    return field;
  }

  /** What one of its members is called. */
  public String member() {
    return member;
  }
}
