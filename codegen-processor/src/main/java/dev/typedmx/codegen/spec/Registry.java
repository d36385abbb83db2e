package dev.typedmx.codegen.spec;

import java.util.List;
import java.util.stream.Stream;

/** A list of things that get methods. */
public enum Registry {
  OPERATORS("operators", "operator"),
  DATASETS("datasets", "dataset"),
  BATCHIFY_FUNCTIONS("batchifyFunctions", "batchify function"),
  DATA_ITERATORS("dataIterators", "data iterator"),
  LEGACY_FUNCTIONS("legacyFunctions", "legacy function"),
  /** Only override files have this one. */
  COMPOSITES("composites", "composite");

  /** Those that a spec has. */
  public static final List<Registry> NATIVE =
      Stream.of(values()).filter(registry -> registry != COMPOSITES).toList();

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
