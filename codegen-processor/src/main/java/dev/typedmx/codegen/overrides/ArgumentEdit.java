package dev.typedmx.codegen.overrides;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What overrides say about one argument. A part that is null is left as the library has it. */
public record ArgumentEdit(
    @Nullable String where,
    @Nullable String name,
    @Nullable String type,
    @Nullable Map<String, String> choices,
    @Nullable Boolean extents,
    @Nullable Boolean negated,
    @Nullable Use use,
    @Nullable Map<String, String> sets,
    @Nullable String description) {

  public static final ArgumentEdit NONE =
      new ArgumentEdit(null, null, null, null, null, null, null, null, null);

  /** Where an argument's value comes from. */
  public sealed interface Use {
    /** From the caller, by position. */
    record Required() implements Use {}

    /** From an option; without one, {@code fallback} is sent, or else nothing. */
    record Option(@Nullable String fallback) implements Use {}

    /** Nowhere: it is never sent. */
    record Hidden() implements Use {}

    /** It is always this text. */
    record Fixed(String text) implements Use {}

    /** It is the length of a list of inputs. */
    record CountOf(String input) implements Use {}
  }

  ArgumentEdit then(ArgumentEdit later) {
    return new ArgumentEdit(
        later.where,
        Form.latest(name, later.name),
        Form.latest(type, later.type),
        Form.latest(choices, later.choices),
        Form.latest(extents, later.extents),
        Form.latest(negated, later.negated),
        Form.latest(use, later.use),
        Form.latest(sets, later.sets),
        Form.latest(description, later.description));
  }
}
