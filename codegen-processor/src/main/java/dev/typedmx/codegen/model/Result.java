package dev.typedmx.codegen.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form in which a method gives its operator's outputs. */
public sealed interface Result {
  record Nothing() implements Result {}

  /** A {@code boolean}, which only a composite can give. */
  record Truth() implements Result {}

  record Array() implements Result {}

  record Arrays() implements Result {}

  /**
   * A record.
   *
   * @param record its name; before naming, null unless an override gives one
   */
  record Parts(@Nullable String record, List<Part> parts) implements Result {}

  record Part(String name, String description) {}
}
