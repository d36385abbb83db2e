package dev.typedmx.api.rules;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.typedmx.api.ApiModel;
import dev.typedmx.codegen.model.ShapeRules;
import dev.typedmx.codegen.rules.Outcome;
import dev.typedmx.codegen.rules.Rule;
import dev.typedmx.codegen.rules.Setting;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Compares what rules say of calls with what came of them. */
public final class Proof {
  /** How a rule did. The first two are faults. */
  public enum Verdict {
    FALSE_ALARM,
    WRONG,
    /** All the dtypes and extents are known, and right. */
    KNOWN,
    PARTLY_KNOWN,
    CAUGHT,
    MISSED
  }

  /** A verdict, and what the rule said. */
  public record Judgement(Verdict verdict, String said) {
    boolean isFault() {
      return verdict == Verdict.FALSE_ALARM || verdict == Verdict.WRONG;
    }
  }

  private static final int BLURRINGS = 2;

  private final Map<String, Rule> rules = new HashMap<>();
  private final Map<Verdict, Integer> counts = new EnumMap<>(Verdict.class);
  private final List<String> faults = new ArrayList<>();
  private final Random random = new Random(1);

  /** Judges a call. One that returned is judged again with parts of it forgotten. */
  public Judgement add(Observation call) {
    Judgement judgement = judge(call, true);
    for (int i = 0; i < BLURRINGS && call.failure() == null && !judgement.isFault(); i++) {
      Observation blurred = blurred(call);
      Judgement again = judge(blurred, random.nextInt(8) > 0);
      if (again.isFault() && !hasEmpty(new Items(call.arguments()))) {
        judgement = new Judgement(again.verdict(), again.said() + " for " + blurred);
      }
    }
    counts.merge(judgement.verdict(), 1, Integer::sum);
    if (judgement.isFault()) {
      faults.add(call + ", but the rule says " + judgement.said());
    }
    return judgement;
  }

  public List<String> faults() {
    return List.copyOf(faults);
  }

  public boolean isEmpty() {
    return counts.isEmpty();
  }

  public int count(Verdict verdict) {
    return counts.getOrDefault(verdict, 0);
  }

  /** Fails on any fault, or if less than a percentage of the results were known whole. */
  public void assertSound(String calls, int percentKnown) {
    System.out.println(calls + ", " + this);
    assertWithMessage("%s", String.join("\n", faults)).that(faults.size()).isEqualTo(0);
    int known = count(Verdict.KNOWN);
    assertWithMessage("%s", this)
        .that(known * 100)
        .isGreaterThan((known + count(Verdict.PARTLY_KNOWN)) * percentKnown);
  }

  @Override
  public String toString() {
    return "shape rules: %s results known, %s in part, %s wrong; %s failures foreseen, %s not; %s false alarms"
        .formatted(
            count(Verdict.KNOWN),
            count(Verdict.PARTLY_KNOWN),
            count(Verdict.WRONG),
            count(Verdict.CAUGHT),
            count(Verdict.MISSED),
            count(Verdict.FALSE_ALARM));
  }

  private Judgement judge(Observation call, boolean complete) {
    Rule rule = rules.computeIfAbsent(call.subject(), Proof::rule);
    Outcome outcome =
        call.texts() == null
            ? rule.apply(call.arguments(), call.settings(), complete)
            : rule.applyToNode(
                call.arguments(), call.texts(), call.results() == null ? 0 : call.results().size());
    if (outcome.objection() != null) {
      return new Judgement(
          call.failure() == null ? Verdict.FALSE_ALARM : Verdict.CAUGHT,
          outcome.objection().toString());
    }
    Items said = Items.from(outcome.result());
    if (call.results() == null) {
      return new Judgement(
          call.failure() == null ? Verdict.PARTLY_KNOWN : Verdict.MISSED, "" + said);
    }
    Items real = new Items(call.results());
    return new Judgement(
        said.equals(real) ? Verdict.KNOWN : fits(said, real) ? Verdict.PARTLY_KNOWN : Verdict.WRONG,
        said.toString());
  }

  private static Rule rule(String subject) {
    ShapeRules all = ApiModel.API.shapeRules();
    return Rule.parse(
        subject.contains("(")
            ? all.byMethod().get(subject)
            : all.byOperator().getOrDefault(subject, List.of()));
  }

  private static boolean fits(Items said, Items real) {
    boolean fits = !said.hasKnownLength() || said.length().equals(real.length());
    for (int i = 0; fits && said.hasKnownLength() && i < said.entries().size(); i++) {
      Array told = (Array) said.entries().get(i);
      Array array = (Array) real.entries().get(i);
      fits =
          !Numbers.equal(told.dtype(), array.dtype()).isFalse()
              && !Numbers.equal(told.shape(), array.shape()).isFalse();
    }
    return fits;
  }

  private static boolean hasEmpty(Value value) {
    return value instanceof Items list
        ? list.entries().stream().anyMatch(Proof::hasEmpty)
        : value instanceof Array array && array.isEmpty();
  }

  private Observation blurred(Observation call) {
    List<Setting> settings =
        call.settings().stream()
            .map(
                setting ->
                    random.nextInt(8) == 0
                        ? Setting.perhaps(setting.setter())
                        : new Setting(setting.setter(), blurred(setting.arguments())))
            .toList();
    return new Observation(
        call.subject(), blurred(call.arguments()), settings, call.texts(), call.results(), null);
  }

  private List<Value> blurred(List<Value> values) {
    return values.stream().map(this::blurred).toList();
  }

  private Value blurred(Value value) {
    if (value instanceof Array array) {
      return new Array(blurred(array.dtype()), (Items) blurred(array.shape()));
    }
    if (!(value instanceof Items list)) {
      return random.nextInt(6) == 0 ? Open.UNKNOWN : value;
    }
    List<Value> entries = new ArrayList<>(blurred(list.entries()));
    if (random.nextInt(4) == 0) {
      int from = random.nextBoolean() ? 0 : random.nextInt(entries.size() + 1);
      entries.subList(from, from + random.nextInt(entries.size() - from + 1)).clear();
      entries.add(from, Open.GAP);
    }
    return new Items(entries);
  }
}
