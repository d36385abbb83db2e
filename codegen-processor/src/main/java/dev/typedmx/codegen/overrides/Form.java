package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.Result;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What overrides say about one method. A part that is null is left to the general rules. These are
 * the fields of an entry:
 *
 * <ul>
 *   <li>{@code skip}: No method. The {@code why} goes in the coverage report.
 *   <li>{@code forms}: A list of objects with the fields below. Each method so far becomes one for
 *       each form; {@code {}} keeps it as it is.
 *   <li>{@code namespace}: The path of its namespace.
 *   <li>{@code name}: Its name in Python's style, or a list of names. A {@code *} stands for the
 *       pattern's chosen word, or else for what its {@code *} matched.
 *   <li>{@code suffix}: Added to the Java name alone.
 *   <li>{@code python}: Its name in Python, if that is not {@code name}; {@code ""} for none.
 *   <li>{@code type}: The name of its options class.
 *   <li>{@code "description"}, {@code "note"}: reStructuredText that replaces the description, or
 *       follows it. A list of strings is a list of lines. In {@code description}, {@code <*>}
 *       stands for the same word as {@code *} in {@code name}.
 *   <li>{@code summary}: reStructuredText that replaces only the description's first sentence.
 *   <li>{@code positional}: Exactly the arguments that go by position, in order.
 *   <li>{@code inputs}: Replaces the declared inputs. A string is one array. A list of strings is
 *       lists of one length, passed interleaved.
 *   <li>{@code arguments}: Changes to arguments, by native name: see {@link ArgumentEdit}.
 *   <li>{@code returns}: {@code "array"}, {@code "list"}, {@code "nothing"}, or {@code {"record":
 *       NAME, "parts": {NAME: DESCRIPTION}}}.
 *   <li>{@code into}: The input that also receives the result. {@code "out"} adds a last argument
 *       for it.
 *   <li>{@code out}: {@code false} takes away the {@code out} option.
 *   <li>{@code outMode}: If {@code out} is also an input, the result is normally computed apart and
 *       then copied. {@code "inPlace"} says that there is no need, as {@code into} an input does.
 *       {@code "apart"} always does so, for results whose size depends on the data. It holds for
 *       the whole operator.
 *   <li>{@code writes}: Inputs that the operator overwrites, where the probe does not say so.
 *   <li>{@code through}: {@code Class.method} or {@code subpackage.Class.method}: a hand-written
 *       static method that answers in place of the operator. The name is relative to {@code
 *       internalPackage}, or without one to the generated class's package. It takes the call as a
 *       {@code dev.typedmx.spi.Request}, and returns an {@code NDArray}, or a list for any other
 *       result.
 *   <li>{@code final}: {@code true} keeps later entries from changing or multiplying this form.
 * </ul>
 *
 * @param where the last entry that had a say, for messages
 * @param origins the entry that gave each field that can name something absent
 * @param adds arguments that the operator lacks, and that hand-written code answers for
 */
public record Form(
    String where,
    Map<String, String> origins,
    @Nullable String namespace,
    @Nullable String name,
    @Nullable String suffix,
    @Nullable String python,
    @Nullable String type,
    @Nullable String description,
    @Nullable String summary,
    List<String> notes,
    @Nullable List<Slot> inputs,
    List<Declared> adds,
    Map<String, ArgumentEdit> arguments,
    @Nullable List<String> positional,
    @Nullable Result returns,
    @Nullable String into,
    @Nullable Boolean out,
    @Nullable OutMode outMode,
    List<String> writes,
    @Nullable BuilderRule builder,
    @Nullable String through,
    boolean isFinal) {

  /** As the value of {@code into}: the caller passes the array to write, after the others. */
  public static final String OUT = "out";

  /**
   * One place in an operator's row of inputs.
   *
   * @param names one array; or lists of one length, whose arrays are passed in turn
   */
  public record Slot(List<String> names, boolean lists) {}

  /** A form that says no more than this. */
  public static Form of(String where, Map<String, ArgumentEdit> arguments, @Nullable String into) {
    return new Form(
        where, Map.of(), null, null, null, null, null, null, null, List.of(), null, List.of(),
        arguments, null, null, into, null, null, List.of(), null, null, false);
  }

  /**
   * This form as a later one changes it. A {@code *} in the later name stands for {@code star}, and
   * so does a {@code <*>} in its description, where a bare one is markup.
   */
  public Form then(Form later, String star) {
    Map<String, ArgumentEdit> edits = new LinkedHashMap<>(arguments);
    later.arguments.forEach((key, edit) -> edits.merge(key, edit, ArgumentEdit::then));
    Map<String, String> given = new HashMap<>(origins);
    given.putAll(later.origins);
    return new Form(
        later.where,
        given,
        latest(namespace, later.namespace),
        later.name == null ? name : later.name.replace("*", star),
        latest(suffix, later.suffix),
        latest(python, later.python),
        latest(type, later.type),
        later.description == null ? description : filled(later.description, star),
        later.description == null ? latest(summary, later.summary) : later.summary,
        Stream.concat(notes.stream(), later.notes.stream()).toList(),
        latest(inputs, later.inputs),
        Stream.concat(adds.stream(), later.adds.stream()).toList(),
        edits,
        latest(positional, later.positional),
        latest(returns, later.returns),
        latest(into, later.into),
        latest(out, later.out),
        latest(outMode, later.outMode),
        Stream.concat(writes.stream(), later.writes.stream()).toList(),
        latest(builder, later.builder),
        latest(through, later.through),
        isFinal || later.isFinal);
  }

  /** The entry to blame for a field. */
  public String whereOf(String field) {
    return origins.getOrDefault(field, where);
  }

  /** What is said about an argument, which may be nothing. */
  public ArgumentEdit edit(String key) {
    return arguments.getOrDefault(key, ArgumentEdit.NONE);
  }

  // A star that stands for itself is one that no pattern has filled yet.
  private static String filled(String text, String star) {
    return star.equals("*") ? text : text.replace("<*>", star);
  }

  static <T> @Nullable T latest(@Nullable T earlier, @Nullable T later) {
    return later == null ? earlier : later;
  }
}
