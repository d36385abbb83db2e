package dev.typedmx.api.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.typedmx.api.ApiModel;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.sweep.Mistakes.Mistake;
import dev.typedmx.codegen.facts.Check;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The graphs to serve, without end, and the requests for each. Operators take turns. */
final class RequestPlan {
  /** A graph around a good call, and that call with mistakes in its inputs. */
  record Session(Trial good, GraphForm form, List<Trial> requests) {}

  private static final List<GraphForm> FORMS =
      Stream.of(GraphForm.values())
          .filter(form -> form != GraphForm.TRACED || TestedLine.IS_NEWEST)
          .toList();

  private final Map<String, List<RecordedCase>> cases;
  private final Random random;
  private final int firstForm;

  RequestPlan(long seed, Pattern operators) throws IOException {
    cases =
        RecordedCase.readAll(Path.of("src/test/resources/operator-cases")).stream()
            .filter(c -> !c.inputs().isEmpty() && operators.matcher(c.op()).matches())
            .filter(c -> c.inputs().stream().allMatch(input -> input.shape().size() > 0))
            .collect(groupingBy(RecordedCase::op, TreeMap::new, toList()));
    random = new Random(seed);
    firstForm = random.nextInt(FORMS.size());
  }

  /** By their own names, from the guards' data. */
  static List<String> withRulesOnValues() {
    return ApiModel.API.guards().byOperator().entrySet().stream()
        .filter(operator -> operator.getValue().checks().stream().anyMatch(Check::readsValues))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Those that have a recorded call. */
  List<String> operators() {
    return List.copyOf(cases.keySet());
  }

  /** Each turn of an operator has the next form. Half of the mistakes are in values. */
  Session session(String operator, int turn, int requests) {
    List<RecordedCase> own = cases.get(operator);
    Trial good = asNode(Trial.of(own.get(random.nextInt(own.size()))));
    Mistakes inValues = new Mistakes();
    ValueMistakes.add(inValues, good);
    Mistakes inLayouts = new Mistakes();
    InputMistakes.add(inLayouts, good);
    List<Trial> trials = new ArrayList<>(drawn(inValues, good, requests / 2));
    trials.addAll(drawn(inLayouts, good, requests - trials.size()));
    Collections.shuffle(trials, random);
    int form = firstForm + turn + operators().indexOf(operator);
    return new Session(good, FORMS.get(form % FORMS.size()), trials);
  }

  /** Unlike a call, a node states how many inputs it has. */
  private static Trial asNode(Trial call) {
    return ApiModel.SPEC.entries().stream()
        .filter(entry -> entry.name().equals(call.op()) && entry.countKey() != null)
        .findFirst()
        .map(entry -> call.withParam(entry.countKey(), "" + call.inputs().size()))
        .orElse(call);
  }

  /** A request cannot change the graph's parameters, or its number of inputs. */
  private List<Trial> drawn(Mistakes mistakes, Trial good, int count) {
    List<Mistake> all = new ArrayList<>(mistakes.all());
    Collections.shuffle(all, random);
    return all.stream()
        .map(mistake -> mistake.change().get().withMistake(mistake.kind()))
        .filter(trial -> trial.params().equals(good.params()))
        .filter(trial -> trial.inputs().size() == good.inputs().size())
        .filter(trial -> !trial.inputs().equals(good.inputs()))
        .limit(count)
        .toList();
  }
}
