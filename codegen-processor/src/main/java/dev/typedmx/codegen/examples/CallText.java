package dev.typedmx.codegen.examples;

import dev.typedmx.codegen.model.Argument;
import dev.typedmx.codegen.model.Body;
import dev.typedmx.codegen.model.Method;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.rules.Setting;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The arguments of one call.
 *
 * @param setters those of its lambda of options, such as {@code axis(1)}
 */
record CallText(String text, List<String> positional, List<String> setters) {
  private static final String LAMBDA = "o -> o.";
  private static final List<String> WIDENING = List.of("int", "long", "double");
  private static final int MISFIT = 1000;

  static CallText parse(String text) {
    List<String> arguments = new ArrayList<>(JavaText.split(text, ','));
    int last = arguments.size() - 1;
    String chain =
        last >= 0 && arguments.get(last).startsWith(LAMBDA) ? arguments.remove(last) : "";
    return new CallText(text, arguments, JavaText.split(chain.replace(LAMBDA, ""), '.'));
  }

  /** The overload that javac chooses: the one that widens least. */
  Optional<Method> target(List<Method> overloads, Literals literals) {
    List<String> types = positional.stream().map(literals::erasure).toList();
    return overloads.stream()
        .filter(method -> distance(types, method) < MISFIT)
        .min(Comparator.comparingInt(method -> distance(types, method)));
  }

  Outcome judge(Rule rule, Literals literals, Map<String, String> dtypes) {
    List<Setting> settings = new ArrayList<>();
    for (String setter : setters) {
      String name = setter.replaceFirst("\\(.*", "");
      settings.add(new Setting(name, literals.values(JavaText.inside(setter, '('), dtypes)));
    }
    return rule.apply(literals.values(positional, dtypes), settings, true);
  }

  private static int distance(List<String> types, Method method) {
    List<Argument> parameters = method.signature().required();
    Body body = method.signature().body();
    boolean varargs = body != null && body.varargs();
    if (varargs ? types.size() < parameters.size() : types.size() != parameters.size()) {
      return MISFIT;
    }
    int distance = 0;
    for (int i = 0; i < types.size(); i++) {
      boolean spread = varargs && i >= parameters.size() - 1;
      String wanted = spread ? "long" : parameters.get(i).type().erasure();
      int from = WIDENING.indexOf(types.get(i));
      int steps = WIDENING.indexOf(wanted) - from;
      distance += wanted.equals(types.get(i)) ? 0 : from >= 0 && steps > 0 ? steps : MISFIT;
    }
    return distance;
  }
}
