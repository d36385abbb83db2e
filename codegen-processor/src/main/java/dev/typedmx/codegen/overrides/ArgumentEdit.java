package dev.typedmx.codegen.overrides;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What overrides say about one argument. A part that is null is left as the library has it.
 *
 * <p>These are its fields:
 *
 * <ul>
 *   <li>{@code name}, {@code description}: Its name and its text in Java.
 *   <li>{@code type}: A native type such as {@code long or None} or {@code tuple of <double>}. Also
 *       {@code path} (a {@code Path}), {@code whole double} (a {@code long} that a double must hold
 *       exactly) and {@code device} (the scope's device, hidden).
 *   <li>{@code choices}: An enum: each constant's name, and the text to send for it.
 *   <li>{@code extents}: {@code false} for a tuple that is not a shape, which is then a {@code
 *       long[]}.
 *   <li>{@code negated}: The Java boolean means the opposite.
 *   <li>{@code sets}: Parameters to send whenever this argument is given. Two options that set each
 *       other may share a name.
 * </ul>
 *
 * <p>At most one of these says where the value comes from:
 *
 * <ul>
 *   <li>{@code required}: Goes by position ({@code true}), or is an option ({@code false}).
 *   <li>{@code default}: Is an option, and this text is sent without it.
 *   <li>{@code value}: Is always this text.
 *   <li>{@code hidden}: Is never sent.
 *   <li>{@code countOf}: Is the length of this list of inputs.
 * </ul>
 */
public record ArgumentEdit(
    @Nullable String where,
    @Nullable String name,
    @Nullable String type,
    @Nullable Map<String, String> choices,
    @Nullable Boolean extents,
    @Nullable Boolean negated,
    @Nullable Use use,
    @Nullable Map<String, String> sets,
    @Nullable String by,
    @Nullable String description) {

  public static final ArgumentEdit NONE =
      new ArgumentEdit(null, null, null, null, null, null, null, null, null, null);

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
        Form.latest(by, later.by),
        Form.latest(description, later.description));
  }
}
