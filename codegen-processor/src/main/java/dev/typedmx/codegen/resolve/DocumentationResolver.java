package dev.typedmx.codegen.resolve;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Documentation;
import dev.typedmx.codegen.model.Documentation.Entry;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.overrides.ArgumentEdit;
import dev.typedmx.codegen.overrides.Form;
import dev.typedmx.codegen.resolve.Row.Cell;
import dev.typedmx.codegen.rst.RstDocument;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.NativeArgument;
import dev.typedmx.codegen.spec.TypeString;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a method's comment says. */
final class DocumentationResolver {
  private static final Pattern SUBJECT = Pattern.compile("(\\w+)\\W* (?:is|has been) deprecated");

  private DocumentationResolver() {}

  static Documentation resolve(
      Declaration operator, String nativeName, Form form, Row row, Signature signature) {
    RstDocument description =
        RstDocument.parse(requireNonNullElse(form.description(), operator.description()));
    // Aliases share a description, so its notices become the tags of the methods they are about.
    RstDocument shown =
        description.withoutNotices(
            name -> operator.names().contains(name) || operator.names().contains("_" + name));
    String summary = form.summary();
    List<NativeArgument> declared =
        Stream.concat(operator.arguments().stream(), row.cells().stream().map(Cell::declaredAs))
            .distinct()
            .toList();
    List<Entry> entries =
        declared.stream().flatMap(a -> entry(a, operator, form, row, signature).stream()).toList();
    return new Documentation(
        summary == null ? shown : shown.withSummary(RstDocument.parse(summary)),
        form.notes().stream().map(RstDocument::parse).toList(),
        deprecation(description, operator, nativeName),
        entries,
        declared.stream()
            .map(NativeArgument::name)
            .filter(key -> entries.stream().noneMatch(entry -> entry.key().equals(key)))
            .toList());
  }

  /** Aliases share a description, so a notice about one of them says nothing of the others. */
  private static @Nullable RstDocument deprecation(
      RstDocument text, Declaration operator, String name) {
    RstDocument notice = text.noticeAbout(name).or(text::deprecation).orElse(null);
    if (notice == null) {
      return null;
    }
    Matcher subject = SUBJECT.matcher(notice.summary());
    boolean aboutAnother =
        subject.find()
            && operator.names().contains(subject.group(1))
            && !subject.group(1).equals(name);
    return aboutAnother ? null : notice;
  }

  private static Optional<Entry> entry(
      NativeArgument declared, Declaration operator, Form form, Row row, Signature signature) {
    Map<String, String> supplying = new LinkedHashMap<>();
    for (Argument argument : signature.arguments()) {
      row.find(argument.key())
          .filter(cell -> cell.declaredAs().equals(declared))
          .ifPresent(cell -> supplying.put(argument.key(), description(cell.argument(), form)));
    }
    if (supplying.isEmpty()) {
      return Optional.empty();
    }
    TypeString type = declared.type();
    String repaired = requireNonNullElse(form.edit(declared.name()).type(), "");
    boolean isOption = signature.options().stream().anyMatch(a -> a.key().equals(declared.name()));

    String fallback =
        isOption && form.edit(declared.name()).use() instanceof ArgumentEdit.Use.Option option
            ? option.fallback()
            : null;
    return Optional.of(
        new Entry(
            declared.name(),
            type.base().isEmpty() ? repaired + type.rest() : type.text(),
            description(declared, form),
            Collections.unmodifiableMap(supplying),
            fallback,
            type.defaultValue().orElse(null),
            operator.arguments().contains(declared)));
  }

  private static String description(NativeArgument argument, Form form) {
    return requireNonNullElse(form.edit(argument.name()).description(), argument.description());
  }
}
