package dev.typedmx.codegen.overrides;

import dev.typedmx.codegen.json.Json;
import dev.typedmx.codegen.json.JsonFile;
import dev.typedmx.codegen.report.Problem;
import dev.typedmx.codegen.report.Report;
import dev.typedmx.codegen.spec.Registry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;

/** Reads override files. People write them, so an unknown field is an error. */
public final class OverrideReader {
  private static final int FORMAT = 1;
  private static final int LONGEST_PATTERN = 4096;

  private final List<NamespaceRule> namespaces = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Form> composites = new ArrayList<>();
  private final List<GuardEntry> guards = new ArrayList<>();
  private final List<RemedyEntry> remedies = new ArrayList<>();
  private final List<TraitEntry> traits = new ArrayList<>();
  private final List<GroupEntry> groups = new ArrayList<>();
  private final List<ShapeEntry> shapes = new ArrayList<>();
  private final ExampleBook examples = new ExampleBook();
  private final List<CatalogEntry> catalog = new ArrayList<>();
  private final Report report;
  private @Nullable ScopeRule scope;
  private Adaptation adaptation = Adaptation.NONE;

  public OverrideReader(Report report) {
    this.report = report;
  }

  /** Adds a file, and tells whether it could be read at all. */
  public boolean read(String file, byte[] content) {
    Optional<Json> top = JsonFile.parse(file, content, FORMAT, report);
    top.ifPresent(
        json -> {
          json.optional("scope").filter(Json::isObject).ifPresent(this::readScope);
          json.optional("adapts").filter(Json::isObject).ifPresent(this::readAdaptation);
          json.objects("namespaces").forEach(this::readNamespace);
          for (Registry registry : Registry.NATIVE) {
            json.objects(registry.field()).forEach(entry -> readRule(registry, entry));
          }
          json.objects(Registry.COMPOSITES.field()).forEach(this::readComposite);
          readEntries(json, "guards", GuardEntry::read, guards);
          readEntries(json, "substitutes", RemedyEntry::substitute, remedies);
          readEntries(json, "gradients", RemedyEntry::gradient, remedies);
          readEntries(json, "kernels", TraitEntry::read, traits);
          readEntries(json, "groups", GroupEntry::group, groups);
          readEntries(json, "successors", GroupEntry::successor, groups);
          json.objects("shapes").forEach(entry -> shapes.add(ShapeEntry.read(entry)));
          examples.read(json);
          catalog.addAll(CatalogEntry.readAll(json));
          json.refuseOtherFields();
        });
    return top.isPresent();
  }

  /** All that was read. */
  public Overrides overrides() {
    return new Overrides(
        List.copyOf(namespaces),
        List.copyOf(rules),
        List.copyOf(composites),
        List.copyOf(guards),
        List.copyOf(remedies),
        List.copyOf(traits),
        List.copyOf(groups),
        List.copyOf(shapes),
        examples,
        List.copyOf(catalog),
        scope,
        adaptation);
  }

  private void readScope(Json json) {
    why(json);
    scope =
        new ScopeRule(
            packageName(json, "package"),
            packageName(json, "internalPackage"),
            FormReader.prose(json, "description").orElse(""));
    json.refuseOtherFields();
  }

  private void readAdaptation(Json json) {
    why(json);
    adaptation = Adaptation.read(json, namespaces, rules, guards, remedies, traits, groups);
    shapes.replaceAll(ShapeEntry::adapted);
    examples.adapt();
    catalog.replaceAll(CatalogEntry::adapted);
    json.refuseOtherFields();
  }

  private static String packageName(Json json, String key) {
    Optional<String> name = json.requiredString(key);
    if (name.isPresent() && !SourceVersion.isName(name.get())) {
      json.optional(key).orElseThrow().expected("the name of a Java package");
    }
    return name.orElse("");
  }

  private void readNamespace(Json item) {
    Optional<String> path = item.requiredString("path");
    Json json = item.labelled(path.orElse("?"));
    json.optional("path");
    why(json);
    Optional<String> type = json.requiredString("type");
    NamespaceRule rule =
        new NamespaceRule(
            json.where(),
            path.orElse(""),
            type.orElse(""),
            json.strings("prefixes").orElse(List.of()),
            json.string("typePrefix").orElse(""),
            json.string("python").orElse(null),
            json.string("extends").orElse(null),
            FormReader.prose(json, "description").orElse(""));
    json.refuseOtherFields();
    if (path.isPresent() && type.isPresent()) {
      namespaces.add(rule);
    }
  }

  private void readRule(Registry registry, Json item) {
    Optional<String> label =
        item.optional("operators")
            .or(() -> item.optional("names"))
            .or(() -> item.optional("having"))
            .flatMap(Json::firstString);
    Json json = label.map(item::labelled).orElse(item);
    Selector selector =
        new Selector(
            registry,
            globs(json, "operators"),
            globs(json, "names"),
            globs(json, "except"),
            json.string("having").orElse(null));
    boolean selects =
        !selector.operators().isEmpty() || !selector.names().isEmpty() || selector.having() != null;
    Map<String, Json> declares = json.optional("declares").map(Json::fields).orElse(Map.of());
    Map<String, ArgumentEdit> edits = FormReader.edits(declares);
    Form start = Form.of(json.where(), edits, null);
    Rule rule =
        new Rule(
            json.where(),
            why(json),
            selector,
            json.bool("skip").orElse(false),
            Declared.read(declares, edits),
            FormReader.forms(json).stream().map(form -> start.then(form, "*")).toList());
    json.refuseOtherFields();
    if (selects) {
      rules.add(rule);
    } else {
      json.report(Problem.MISSING_FIELD, "names", "a list of the names that the entry is about");
    }
  }

  private void readComposite(Json item) {
    Json json = item.optional("name").flatMap(Json::firstString).map(item::labelled).orElse(item);
    why(json);
    composites.addAll(FormReader.forms(json));
    json.refuseOtherFields();
  }

  /** Reads a list whose entries are about whole operators. */
  private static <E> void readEntries(
      Json file, String list, BiFunction<Json, Selector, E> reader, List<E> entries) {
    for (Json item : file.objects(list)) {
      Json json =
          item.optional("operators").flatMap(Json::firstString).map(item::labelled).orElse(item);
      why(json);
      String having = json.string("having").orElse(null);
      List<Glob> operators = globs(json, "operators");
      Selector selector =
          new Selector(Registry.OPERATORS, operators, List.of(), globs(json, "except"), having);
      E entry = reader.apply(json, selector);
      json.refuseOtherFields();
      boolean stored = entry instanceof GroupEntry group && !group.stored().isEmpty();
      if (operators.isEmpty() && having == null && !stored) {
        json.report(Problem.MISSING_FIELD, "operators", "a list of the operators that it is about");
      } else {
        entries.add(entry);
      }
    }
  }

  static List<Glob> globs(Json json, String key) {
    List<String> patterns = json.strings(key).orElse(List.of());
    // Expanding a pattern takes memory in the square of its length.
    if (patterns.stream().anyMatch(pattern -> pattern.length() > LONGEST_PATTERN)) {
      json.optional(key)
          .orElseThrow()
          .expected("patterns of at most " + LONGEST_PATTERN + " characters");
      return List.of();
    }
    return patterns.stream().flatMap(pattern -> Glob.expand(pattern).stream()).toList();
  }

  static String why(Json json) {
    String form = "a sentence that gives the entry's reason";
    Optional<Json> field = json.required("why", form);
    Optional<String> why = field.flatMap(Json::string);
    if (why.filter(String::isBlank).isPresent()) {
      field.orElseThrow().expected(form);
    }
    return why.orElse("");
  }
}
