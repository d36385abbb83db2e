package dev.typedmx.dumper;

import static java.util.Objects.requireNonNullElse;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.registry.OperatorSymbol;
import dev.typedmx.internal.registry.Registry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an operator's metadata omits, by building graphs of it. This can kill the process.
 *
 * <p>The probe builds a graph of one operator and asks for its inputs and outputs; no kernel runs.
 * It sends a dummy for each required parameter. If the operator refuses those, it looks for one
 * change that is accepted, such as a {@code kernel} for pooling. It then tries each boolean and
 * enum value, each other nullable parameter with and without {@code None}, and each integer raised
 * by one, to at least 3. A change that the operator refuses is left out. An operator that cannot
 * name its inputs is given the declared names, with a list's items numbered ({@code data0}, {@code
 * data1}).
 *
 * <p>Probes run in a child JVM, which is replaced after a crash or 20 seconds without an answer. It
 * leaves no crash log or core file.
 *
 * <p>It has these limits:
 *
 * <ul>
 *   <li>Effects of two changes together are missed: {@code _npi_bernoulli} takes an input only when
 *       both {@code prob} and {@code logit} are {@code None}. So are effects of a tuple's length,
 *       such as {@code indices} of {@code _split_v2}.
 *   <li>A plugin's operator has no parameters to vary, so one that needs any has a {@code
 *       probeFailure}.
 *   <li>{@code mutated} is what the operator reports. {@code BatchNorm} also overwrites {@code
 *       gamma}.
 *   <li>Names are the library's own and can repeat: {@code _multi_adamw_update} calls five inputs
 *       {@code weight_0}.
 * </ul>
 */
final class Prober {
  private record Signature(List<String> inputs, List<String> outputs, List<String> mutated) {}

  private static final int LONGEST_LIST = 32;

  private final String operator;
  private final Map<String, TypeString> declaredInputs = new LinkedHashMap<>();
  private final Map<String, TypeString> types = new LinkedHashMap<>();

  private Prober(String operator, @Nullable List<Spec.Argument> printed) {
    this.operator = operator;
    for (Registry.Argument argument : Registry.operator(operator).entry().arguments()) {
      TypeString type = TypeString.parse(argument.type());
      if (type.isInput()) {
        declaredInputs.putIfAbsent(argument.name(), type);
      } else if (printed == null) {
        types.putIfAbsent(argument.name(), type);
      }
    }
    if (printed != null) {
      printed.forEach(p -> types.putIfAbsent(p.name(), TypeString.parse(p.type())));
    }
    // The library would follow a made-up address.
    types.values().removeIf(TypeString::isAddress);
  }

  /** Reports the parameters first, so that they outlive a crash, and then the final findings. */
  static void probe(String operator, Consumer<Findings> report) {
    Findings findings = new Findings(printedParameters(operator), null, null);
    report.accept(findings);
    try {
      report.accept(findings.settled(new Prober(operator, findings.parameters()).probe()));
    } catch (MXNetException e) {
      report.accept(findings.failed(ErrorText.summary(requireNonNullElse(e.getMessage(), ""))));
    }
  }

  private static @Nullable List<Spec.Argument> printedParameters(String operator) {
    try {
      new OperatorSymbol(operator, Map.of("typedmx_unknown_key", "0")).close();
      return null;
    } catch (MXNetException e) {
      return ErrorText.parameters(requireNonNullElse(e.getMessage(), ""));
    }
  }

  private Spec.Probe probe() {
    Map<String, String> params = dummies();
    Signature usual = signature(params);
    List<Spec.Variant> variants = new ArrayList<>();
    types.forEach(
        (key, type) -> {
          String current = params.getOrDefault(key, requireNonNullElse(type.defaultValue(), ""));
          for (String value : type.alternatives(current)) {
            accepted(with(params, key, value))
                .filter(other -> !other.equals(usual))
                .map(s -> new Spec.Variant(Map.of(key, value), s.inputs, s.outputs, s.mutated))
                .ifPresent(variants::add);
          }
        });
    return new Spec.Probe(params, usual.inputs, usual.outputs, usual.mutated, variants);
  }

  /** Values for the required parameters or, if those fail, the first one change that works. */
  private Map<String, String> dummies() {
    Map<String, String> required = new TreeMap<>();
    types.forEach(
        (key, type) -> {
          if (type.isRequired()) {
            required.put(key, type.dummy());
          }
        });
    List<Map<String, String>> candidates = new ArrayList<>(List.of(required));
    types.forEach(
        (key, type) ->
            (type.isRequired() ? type.alternatives(type.dummy()) : List.of(type.dummy()))
                .forEach(value -> candidates.add(with(required, key, value))));
    return candidates.stream().filter(c -> accepted(c).isPresent()).findFirst().orElse(required);
  }

  private Optional<Signature> accepted(Map<String, String> params) {
    try {
      return Optional.of(signature(params));
    } catch (MXNetException refused) {
      return Optional.empty();
    }
  }

  /** Lets the operator name its inputs; if it cannot, offers the declared ones until they fit. */
  private Signature signature(Map<String, String> params) {
    try {
      return signature(params, List.of());
    } catch (MXNetException unnamed) {
      // Throws again if the parameters are at fault, which no inputs would cure.
      new OperatorSymbol(operator, params).close();
      boolean variadic = declaredInputs.values().stream().anyMatch(TypeString::isVariadic);
      for (int length = 1; length <= (variadic ? LONGEST_LIST : 1); length++) {
        try {
          return signature(params, inputNames(length));
        } catch (MXNetException misfit) {
          unnamed.addSuppressed(misfit);
        }
      }
      throw unnamed;
    }
  }

  private List<String> inputNames(int listLength) {
    List<String> names = new ArrayList<>();
    declaredInputs.forEach(
        (name, type) -> {
          if (type.isVariadic()) {
            IntStream.range(0, listLength).forEach(i -> names.add(name + i));
          } else {
            names.add(name);
          }
        });
    return names;
  }

  private Signature signature(Map<String, String> params, List<String> inputs) {
    try (OperatorSymbol symbol = new OperatorSymbol(operator, params)) {
      symbol.compose(inputs);
      return new Signature(symbol.inputs(), symbol.outputs(), symbol.mutated());
    }
  }

  private static Map<String, String> with(Map<String, String> params, String key, String value) {
    Map<String, String> changed = new TreeMap<>(params);
    changed.put(key, value);
    return changed;
  }
}
