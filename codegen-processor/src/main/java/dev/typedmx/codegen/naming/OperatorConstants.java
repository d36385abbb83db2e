package dev.typedmx.codegen.naming;

import static java.util.Objects.requireNonNull;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.JavaNames;
import dev.typedmx.codegen.model.OperatorConstant;
import dev.typedmx.codegen.model.OutMode;
import dev.typedmx.codegen.model.ValueType;
import dev.typedmx.codegen.resolve.Draft;
import dev.typedmx.codegen.spec.Convention;
import dev.typedmx.codegen.spec.Declaration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Names a constant for each operator that has a method, and works out what it overwrites. */
final class OperatorConstants {
  private final Map<String, OperatorConstant> byOperator = new LinkedHashMap<>();

  OperatorConstants(List<Draft> drafts) {
    Map<String, List<Draft>> grouped =
        drafts.stream()
            .filter(draft -> draft.operator().convention() == Convention.OPERATOR)
            .collect(
                Collectors.groupingBy(d -> d.operator().name(), TreeMap::new, Collectors.toList()));
    Set<String> taken = new HashSet<>();
    grouped.forEach(
        (operator, own) -> {
          // No caller sees these names, so a clash needs no override.
          StringBuilder name = new StringBuilder(JavaNames.constant("op_" + operator));
          while (!taken.add(name.toString())) {
            name.append('_');
          }
          byOperator.put(operator, constant(name.toString(), own));
        });
  }

  String of(Declaration operator) {
    return operator.convention() != Convention.OPERATOR
        ? ""
        : requireNonNull(byOperator.get(operator.name())).constant();
  }

  List<OperatorConstant> all() {
    return List.copyOf(byOperator.values());
  }

  private static OperatorConstant constant(String name, List<Draft> drafts) {
    Set<Integer> written = new TreeSet<>();
    int groupSize = 0;
    for (Draft draft : drafts) {
      List<Argument> inputs =
          draft.signature().arguments().stream()
              .filter(Argument::isInput)
              .sorted(Comparator.comparing(Argument::slot))
              .toList();
      for (int i = 0; i < inputs.size(); i++) {
        Argument input = inputs.get(i);
        if (input.written()) {
          written.add(i);
          if (input.type() == ValueType.Plain.ARRAYS) {
            groupSize = (int) inputs.stream().filter(a -> a.slot() == input.slot()).count();
          }
        }
      }
    }
    // What one of its methods says holds for the operator.
    OutMode outMode = Collections.max(drafts.stream().map(Draft::outMode).toList());
    return new OperatorConstant(
        name, drafts.get(0).operator().names(), groupSize, List.copyOf(written), outMode);
  }
}
