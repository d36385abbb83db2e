package dev.typedmx.codegen.spec;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.json.JsonFile;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a spec file. Fields that generation has no use for are passed over. */
public final class SpecReader {
  private static final int FORMAT = 1;
  private static final int ACCEPTS_EMPTY_OUTPUTS = 4;
  // A Java method can have little more than 120 reals as parameters.
  private static final int MAX_COUNT = 100;

  private SpecReader() {}

  /** The spec, less any entry that is too broken to use; nothing if the file is. */
  public static Optional<Spec> read(String file, byte[] content, Report report) {
    return JsonFile.parse(file, content, FORMAT, report).map(json -> spec(file, json));
  }

  private static Spec spec(String file, Json json) {
    String version =
        json.required("library", "an object with the library's \"version\"")
            .filter(Json::isObject)
            .flatMap(library -> library.requiredString("version"))
            .orElse("");
    json.required(Registry.OPERATORS.field(), "an array");
    List<Declaration> entries = new ArrayList<>();
    for (Registry registry : Registry.NATIVE) {
      Set<String> taken = new HashSet<>();
      for (Json item : json.objects(registry.field())) {
        item.requiredString("name")
            .map(name -> declaration(file, registry, name, item.labelled(name)))
            .filter(entry -> claimNames(entry, taken, item))
            .ifPresent(entries::add);
      }
    }
    entries.sort(Comparator.comparing(Declaration::registry).thenComparing(Declaration::name));
    return new Spec(file, version, List.copyOf(entries));
  }

  private static boolean claimNames(Declaration entry, Set<String> taken, Json json) {
    List<String> repeated = entry.names().stream().filter(name -> !taken.add(name)).toList();
    repeated.forEach(name -> json.report(Problem.REPEATED, "the name \"" + name + "\""));
    return repeated.isEmpty();
  }

  private static Declaration declaration(String file, Registry registry, String name, Json json) {
    json.required("arguments", "an array");
    Map<String, NativeArgument> declared = arguments(json.objects("arguments"));
    if (json.optional("parameters").isPresent()) {
      // What the operator's own parser prints is the truth about its parameters.
      Map<String, NativeArgument> printed = arguments(json.objects("parameters"));
      declared.values().removeIf(a -> !a.type().isInput() && !printed.containsKey(a.name()));
      printed.forEach((key, truth) -> declared.merge(key, truth, SpecReader::corrected));
    }
    return new Declaration(
        file + ", " + registry.member() + " " + name,
        registry,
        name,
        json.strings("aliases").orElse(List.of()).stream().sorted().toList(),
        json.string("description").orElse(""),
        List.copyOf(declared.values()),
        json.string("keyVarNumArgs").filter(key -> !key.isEmpty()).orElse(null),
        json.optional("probe").filter(Json::isObject).map(SpecReader::probe).orElse(null),
        registry == Registry.LEGACY_FUNCTIONS ? arity(json) : null);
  }

  private static Arity arity(Json json) {
    return new Arity(
        count(json, "useCount"),
        count(json, "mutateCount"),
        (count(json, "typeMask") & ACCEPTS_EMPTY_OUTPUTS) != 0);
  }

  private static int count(Json json, String key) {
    String form = "a whole number up to " + MAX_COUNT;
    Optional<Json> field = json.required(key, form);
    int count = field.flatMap(Json::integer).orElse(0);
    if (count > MAX_COUNT) {
      field.orElseThrow().expected(form);
      return 0;
    }
    return count;
  }

  private static NativeArgument corrected(NativeArgument declared, NativeArgument printed) {
    return declared.type().isInput() || declared.type().equals(printed.type()) ? declared : printed;
  }

  private static Map<String, NativeArgument> arguments(List<Json> items) {
    Map<String, NativeArgument> arguments = new LinkedHashMap<>();
    for (Json item : items) {
      Optional<String> name = item.requiredString("name");
      Json json = name.map(item::labelled).orElse(item);
      Optional<TypeString> type = json.requiredString("type").map(TypeString::parse);
      String description = json.string("description").orElse("");
      if (name.isPresent() && type.isPresent()) {
        arguments.putIfAbsent(name.get(), new NativeArgument(name.get(), type.get(), description));
      }
    }
    return arguments;
  }

  private static Probe probe(Json json) {
    return new Probe(
        json.optional("params").map(Json::stringFields).orElse(Map.of()),
        json.required("inputs", "an array").map(Json::strings).orElse(List.of()),
        json.required("outputs", "an array").map(Json::strings).orElse(List.of()),
        json.strings("mutated").orElse(List.of()),
        json.objects("variants").stream().map(SpecReader::probe).toList());
  }
}
