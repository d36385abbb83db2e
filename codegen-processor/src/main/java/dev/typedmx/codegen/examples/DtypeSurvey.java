package dev.typedmx.codegen.examples;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.typedmx.DType;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.model.Result;
import dev.typedmx.codegen.model.Signature;
import dev.typedmx.codegen.rules.Objection;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts a rule's dtypes into words, by applying it to an example's first call with every dtype. The
 * words are reStructuredText.
 */
final class DtypeSurvey {
  private static final String SAME = "";
  private static final List<String> ALL = Stream.of(DType.values()).map(DType::numpyName).toList();

  private final Rule rule;
  private final CallText call;
  private final Literals literals;
  private final Set<String> needs = new LinkedHashSet<>();
  private final List<String> sentences = new ArrayList<>();

  DtypeSurvey(Program program, Rule rule, Literals literals) {
    this.rule = rule;
    this.call = program.calls().get(0);
    this.literals = literals;
    Set<String> passed = JavaText.names(call.text());
    List<Given> arrays =
        program.given().stream().filter(v -> v.isArray() && passed.contains(v.name())).toList();
    if (arrays.isEmpty()) {
      return;
    }
    Collection<List<String>> groups =
        arrays.stream()
            .collect(
                groupingBy(DtypeSurvey::dtype, LinkedHashMap::new, mapping(Given::name, toList())))
            .values();
    // The arrays that decide may not come first, as where a mask or an index does.
    List<String> alike =
        groups.stream().filter(this::decides).findFirst().orElse(groups.iterator().next());
    describe(alike, subject(program.method()));
    boolean promotes = alike.size() > 1;
    for (Given array : arrays) {
      boolean widens = result(Map.of(array.name(), "float64")).equals(Optional.of("float64"));
      promotes &= widens || !alike.contains(array.name());
      result(Map.of(array.name(), "int32"));
    }
    if (promotes) {
      sentences.add("Arrays of different dtypes are promoted to one.");
    }
  }

  /** The needs that some dtype broke. */
  List<String> needs() {
    return List.copyOf(needs);
  }

  List<String> sentences() {
    return List.copyOf(sentences);
  }

  private boolean decides(List<String> arrays) {
    return ALL.stream().flatMap(dtype -> result(arrays, dtype).stream()).distinct().count() > 1;
  }

  /** Gives some arrays each dtype in turn, and tells what the first result then has. */
  private void describe(List<String> arrays, String subject) {
    Map<String, List<String>> inputsByResult = new LinkedHashMap<>();
    Set<String> results = new LinkedHashSet<>();
    for (String dtype : ALL) {
      result(arrays, dtype)
          .ifPresent(
              result -> {
                results.add(result);
                inputsByResult
                    .computeIfAbsent(result.equals(dtype) ? SAME : result, r -> new ArrayList<>())
                    .add(dtype);
              });
    }
    if (call.text().contains("DType.")) {
      return; // The call names the dtype, so the inputs' says nothing in general.
    }
    if (results.size() == 1) {
      sentences.add(subject + " is " + results.iterator().next() + ".");
    } else if (!results.isEmpty()) {
      boolean keeps = inputsByResult.remove(SAME) != null;
      String others =
          inputsByResult.entrySet().stream()
              .map(entry -> entry.getKey() + " for " + listed(entry.getValue(), entry.getKey()))
              .collect(joining("; "));
      String kept = " has the dtype of ``" + arrays.get(0) + "``";
      sentences.add(
          subject + (keeps ? kept + (others.isEmpty() ? "" : ", but is ") : " is ") + others + ".");
    }
  }

  private static String subject(Method method) {
    Signature signature = method.signature();
    String result = signature.result() instanceof Result.Array ? "result" : "first result";
    boolean chosen = signature.options().stream().anyMatch(o -> o.type().erasure().equals("DType"));
    return (chosen ? "By default the " : "The ") + result;
  }

  private Optional<String> result(List<String> arrays, String dtype) {
    return result(arrays.stream().collect(toMap(name -> name, name -> dtype)));
  }

  private Optional<String> result(Map<String, String> dtypes) {
    Outcome outcome = call.judge(rule, literals, dtypes);
    Objection objection = outcome.objection();
    if (objection != null) {
      needs.add(objection.rule());
    }
    return Items.from(outcome.result()).entries().stream()
        .findFirst()
        .map(first -> first instanceof Array a && a.dtype() instanceof Text t ? t.text() : null);
  }

  private static String dtype(Given array) {
    return array.type() == null ? "" : array.type().dtype().toString();
  }

  private static String listed(List<String> dtypes, String result) {
    List<String> words = new ArrayList<>(dtypes);
    List<String> integers = ALL.stream().filter(dtype -> dtype.contains("int")).toList();
    if (integers.stream().allMatch(dtype -> words.contains(dtype) || dtype.equals(result))) {
      words.removeAll(integers);
      words.add(0, "integers");
    }
    String last = words.remove(words.size() - 1);
    return words.isEmpty() ? last : String.join(", ", words) + " and " + last;
  }
}
