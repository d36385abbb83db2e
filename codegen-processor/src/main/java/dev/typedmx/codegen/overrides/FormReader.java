package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.overrides.ArgumentEdit.Use;
import dev.typedmx.codegen.report.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Reads the part of an entry that describes methods. */
final class FormReader {
  private FormReader() {}

  /** The entry's own fields, once for each of its {@code forms} and each of its names. */
  static List<Form> forms(Json json) {
    List<Form> common = named(json);
    List<Form> forms = new ArrayList<>();
    for (Json item : json.objects("forms")) {
      for (Form form : forms(item)) {
        common.forEach(base -> forms.add(base.then(form, "*")));
      }
      item.refuseOtherFields();
    }
    return forms.isEmpty() ? common : List.copyOf(forms);
  }

  /** Text that may be given as an array of lines, since a JSON string is one line long. */
  static Optional<String> prose(Json json, String key) {
    return json.strings(key).map(lines -> String.join("\n", lines));
  }

  static Map<String, ArgumentEdit> edits(Map<String, Json> fields) {
    Map<String, ArgumentEdit> edits = new LinkedHashMap<>();
    fields.forEach((key, edit) -> edits.put(key, edit(edit)));
    return edits;
  }

  private static List<Form> named(Json json) {
    List<String> names = json.strings("name").orElse(List.of());
    return names.isEmpty()
        ? List.of(form(json, null))
        : names.stream().map(name -> form(json, name)).toList();
  }

  private static Form form(Json json, @Nullable String name) {
    Map<String, Json> adds = json.optional("adds").map(Json::fields).orElse(Map.of());
    Map<String, ArgumentEdit> arguments = edits(adds);
    List<Declared> added = Declared.read(adds, arguments);
    edits(json.optional("arguments").map(Json::fields).orElse(Map.of()))
        .forEach((key, edit) -> arguments.merge(key, edit, ArgumentEdit::then));
    Map<String, String> origins = new HashMap<>();
    for (String field : List.of("namespace", "inputs", "positional", "into", "writes")) {
      json.optional(field).ifPresent(given -> origins.put(field, given.where()));
    }
    return new Form(
        json.where(),
        origins,
        json.string("namespace").orElse(null),
        name,
        json.string("suffix").orElse(null),
        json.string("python").orElse(null),
        json.string("type").orElse(null),
        prose(json, "description").orElse(null),
        prose(json, "summary").orElse(null),
        prose(json, "note").stream().toList(),
        json.optional("inputs").map(FormReader::slots).orElse(null),
        added,
        arguments,
        json.strings("positional").orElse(null),
        returns(json),
        json.string("into").orElse(null),
        json.bool("out").orElse(null),
        json.optional("outMode").flatMap(FormReader::outMode).orElse(null),
        json.strings("writes").orElse(List.of()),
        json.optional("builder").map(BuilderRule::read).orElse(null),
        method(json, "through"),
        json.bool("final").orElse(false));
  }

  private static Optional<OutMode> outMode(Json json) {
    Map<String, OutMode> modes = Map.of("inPlace", OutMode.IN_PLACE, "apart", OutMode.APART);
    Optional<String> text = json.string();
    if (text.isPresent() && !modes.containsKey(text.get())) {
      json.expected("\"inPlace\" or \"apart\"");
    }
    return text.map(modes::get);
  }

  private static @Nullable String method(Json owner, String field) {
    Json json = owner.optional(field).orElse(null);
    String method = json == null ? null : json.string().orElse(null);
    if (json != null && method != null && !isMethodOfClass(method)) {
      json.expected("a class and its static method, such as \"Rounding.halfEven\"");
      return null;
    }
    return method;
  }

  private static boolean isMethodOfClass(String text) {
    return text.contains(".") && SourceVersion.isName(text);
  }

  private static List<Form.Slot> slots(Json json) {
    return json.items().stream()
        .map(item -> new Form.Slot(item.strings(), !item.isString()))
        .toList();
  }

  private static @Nullable Result returns(Json form) {
    Json json = form.optional("returns").orElse(null);
    if (json == null) {
      return null;
    }
    Result result =
        json.isString()
            ? switch (json.string().orElseThrow()) {
              case "array" -> new Result.Array();
              case "list" -> new Result.Arrays();
              case "boolean" -> new Result.Truth();
              case "nothing" -> new Result.Nothing();
              default -> null;
            }
            : parts(json);
    if (result == null) {
      json.expected(
          "\"array\", \"list\", \"boolean\", \"nothing\", or an object with a \"record\" and \"parts\"");
    }
    return result;
  }

  private static Result parts(Json json) {
    String record = json.string("record").orElse(null);
    List<Result.Part> parts = new ArrayList<>();
    json.required("parts", "an object that maps each output's name to its description")
        .map(Json::stringFields)
        .orElse(Map.of())
        .forEach((name, description) -> parts.add(new Result.Part(name, description)));
    json.isObject();
    json.refuseOtherFields();
    return new Result.Parts(record, List.copyOf(parts));
  }

  private static ArgumentEdit edit(Json json) {
    json.isObject();
    ArgumentEdit edit =
        new ArgumentEdit(
            json.where(),
            json.string("name").orElse(null),
            json.string("type").orElse(null),
            json.optional("choices").map(Json::stringFields).orElse(null),
            json.bool("extents").orElse(null),
            json.bool("negated").orElse(null),
            use(json),
            json.optional("sets").map(Json::stringFields).orElse(null),
            method(json, "by"),
            prose(json, "description").orElse(null));
    json.refuseOtherFields();
    return edit;
  }

  private static @Nullable Use use(Json json) {
    Map<String, Use> given = new LinkedHashMap<>();
    json.bool("required")
        .ifPresent(yes -> given.put("required", yes ? new Use.Required() : new Use.Option(null)));
    json.string("default").ifPresent(text -> given.put("default", new Use.Option(text)));
    json.bool("hidden")
        .ifPresent(yes -> given.put("hidden", yes ? new Use.Hidden() : new Use.Option(null)));
    json.string("value").ifPresent(text -> given.put("value", new Use.Fixed(text)));
    json.string("countOf").ifPresent(input -> given.put("countOf", new Use.CountOf(input)));
    List<String> keys = List.copyOf(given.keySet());
    if (keys.size() > 1) {
      json.report(Problem.CONFLICT, keys.get(0), keys.get(1));
    }
    return keys.isEmpty() ? null : given.get(keys.get(0));
  }
}
