package dev.typedmx.api.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.typedmx.api.conformance.RecordedCase;
import dev.typedmx.api.sweep.Mistakes.Mistake;
import dev.typedmx.codegen.spec.Declaration;
import dev.typedmx.codegen.spec.Registry;
import dev.typedmx.codegen.spec.Spec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The calls of a sweep, in order. The operators take turns, and each has a generator of its own, so
 * its calls do not depend on which others are swept.
 */
final class Plan {
  private final List<OperatorPlan> operators = new ArrayList<>();

  Plan(List<RecordedCase> cases, Spec spec, long seed) {
    Map<String, Declaration> declared =
        spec.entries().stream()
            .filter(entry -> entry.registry() == Registry.OPERATORS)
            .collect(toMap(Declaration::name, entry -> entry));
    cases.stream()
        .collect(groupingBy(RecordedCase::op, TreeMap::new, toList()))
        .forEach((op, own) -> operators.add(new OperatorPlan(declared.get(op), own, seed)));
  }

  /** Each mistake once for each operator, in a recorded call that the seed picks. */
  Stream<Trial> singles() {
    Deque<Deque<Trial>> turns = new ArrayDeque<>();
    operators.forEach(operator -> turns.add(operator.singles()));
    List<Trial> all = new ArrayList<>();
    while (!turns.isEmpty()) {
      Deque<Trial> next = turns.remove();
      if (!next.isEmpty()) {
        all.add(next.remove());
        turns.add(next);
      }
    }
    return all.stream();
  }

  /** Two mistakes at once, without end. */
  Stream<Trial> pairs() {
    return Stream.iterate(0, turn -> (turn + 1) % operators.size())
        .map(turn -> operators.get(turn).pair());
  }

  private static final class OperatorPlan {
    private final Declaration operator;
    private final List<RecordedCase> cases;
    private final Random forSingles;
    private final Random forPairs;

    OperatorPlan(Declaration operator, List<RecordedCase> cases, long seed) {
      this.operator = operator;
      this.cases = cases;
      Random seeds = new Random(seed * 0x9E3779B97F4A7C15L + operator.name().hashCode());
      this.forSingles = new Random(seeds.nextLong());
      this.forPairs = new Random(seeds.nextLong());
    }

    Deque<Trial> singles() {
      Map<String, List<Mistake>> alike = new LinkedHashMap<>();
      Set<Trial> seen = new HashSet<>();
      for (RecordedCase recorded : cases) {
        seen.add(Trial.of(recorded));
        for (Mistake mistake : Mistakes.in(Trial.of(recorded), operator, recorded.outputs())) {
          alike
              .computeIfAbsent(mistake.kind() + ": " + mistake.variant(), k -> new ArrayList<>())
              .add(mistake);
        }
      }
      List<Trial> trials = new ArrayList<>();
      for (List<Mistake> candidates : alike.values()) {
        Collections.shuffle(candidates, forSingles);
        for (Mistake mistake : candidates) {
          Trial trial = mistake.change().get();
          if (seen.add(trial)) {
            trials.add(trial.withMistake(mistake.kind()));
            break;
          }
        }
      }
      Collections.shuffle(trials, forSingles);
      return new ArrayDeque<>(trials);
    }

    Trial pair() {
      RecordedCase recorded = cases.get(forPairs.nextInt(cases.size()));
      return withMistake(withMistake(Trial.of(recorded), recorded), recorded);
    }

    private Trial withMistake(Trial call, RecordedCase recorded) {
      List<Mistake> mistakes = Mistakes.in(call, operator, recorded.outputs());
      while (true) {
        Mistake mistake = mistakes.get(forPairs.nextInt(mistakes.size()));
        Trial changed = mistake.change().get();
        if (!changed.equals(call)) {
          return changed.withMistake(mistake.kind());
        }
      }
    }
  }
}
