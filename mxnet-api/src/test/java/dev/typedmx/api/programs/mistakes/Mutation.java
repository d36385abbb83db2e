package dev.typedmx.api.programs.mistakes;

import dev.typedmx.DType;
import dev.typedmx.api.TestedLine;
import dev.typedmx.api.programs.form.Argument;
import dev.typedmx.api.programs.form.Fill;
import dev.typedmx.api.programs.form.Input;
import dev.typedmx.api.programs.form.Program;
import dev.typedmx.api.programs.form.Step;
import dev.typedmx.api.programs.form.TypedMethod;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** One slip in a program, at a place that chance picks. None knows any operator, or any rule. */
enum Mutation {
  /** An input has another extent on one axis. */
  EXTENT,
  /** An input has an axis more or fewer, or two axes in each other's place. */
  AXES,
  /** An input has another dtype. */
  DTYPE,
  /** An argument is another number, axis, flag, constant or subscript, or an option is left out. */
  PARAMETER,
  /** Two operands of a call are in each other's place. */
  SWAP,
  /** A call takes another of the arrays that exist by then. */
  OPERAND;

  /** The changed program, or an equal one if chance picked a place that does not suit. */
  Program apply(Program program, SplittableRandom random) {
    Changes changes = new Changes(program, random);
    return switch (this) {
      case EXTENT -> changes.ofInput(changes::extent);
      case AXES -> changes.ofInput(changes::axes);
      case DTYPE -> changes.ofInput(changes::dtype);
      case PARAMETER -> changes.ofStep(changes::parameter);
      case SWAP -> changes.ofStep(changes::swap);
      case OPERAND -> changes.ofStep(changes::operand);
    };
  }

  private record Changes(Program program, SplittableRandom random) {
    Program ofInput(UnaryOperator<Input> change) {
      return program.withInputs(withOne(program.inputs(), change));
    }

    Program ofStep(UnaryOperator<Step> change) {
      return program.withSteps(withOne(program.steps(), change));
    }

    Input extent(Input input) {
      return reshaped(input, withOne(input.shape(), extent -> (int) Math.max(1, near(extent))));
    }

    Input axes(Input input) {
      List<Integer> shape = new ArrayList<>(input.shape());
      switch (shape.isEmpty() ? 0 : random.nextInt(3)) {
        case 0 -> shape.add(random.nextInt(shape.size() + 1), random.nextInt(1, 3));
        case 1 -> shape.remove(placeIn(shape));
        default -> Collections.swap(shape, placeIn(shape), placeIn(shape));
      }
      return reshaped(input, shape);
    }

    private Input reshaped(Input input, List<Integer> shape) {
      boolean suits = input.fill().listed().isEmpty() || shape.equals(input.shape());
      return input.with(shape, suits ? input.fill() : Fill.drawn(input.id(), 1, 9, 1));
    }

    Input dtype(Input input) {
      DType dtype = oneOf(TestedLine.DTYPES);
      // Every dtype holds 0 and 1.
      Fill fill = dtype == input.dtype() ? input.fill() : Fill.drawn(input.id(), 0, 1, 1);
      return new Input(input.id(), input.role(), dtype, input.shape(), fill, input.learns());
    }

    Step parameter(Step step) {
      List<String> options = List.copyOf(step.options().keySet());
      if (!options.isEmpty() && random.nextInt(5) == 0) {
        return step.without(oneOf(options));
      }
      List<Argument> all = new ArrayList<>(step.arguments());
      all.addAll(step.options().values());
      all = withOne(all, argument -> other(step, argument));
      int count = step.arguments().size();
      Map<String, Argument> changed = new LinkedHashMap<>();
      for (String option : options) {
        changed.put(option, all.get(count + changed.size()));
      }
      return new Step(step.method(), all.subList(0, count), changed, step.results());
    }

    Step swap(Step step) {
      if (step.operands().isEmpty()) {
        return step;
      }
      String one = Program.name(oneOf(step.operands()));
      String other = Program.name(oneOf(step.operands()));
      return one.equals(other)
          ? step
          : step.map(it -> it.replacing(one, "").replacing(other, one).replacing("", other));
    }

    Step operand(Step step) {
      if (step.operands().isEmpty()) {
        return step;
      }
      List<Integer> existing = new ArrayList<>(program.inputs().stream().map(Input::id).toList());
      program.steps().stream()
          .takeWhile(earlier -> !earlier.equals(step))
          .forEach(earlier -> existing.addAll(earlier.kept()));
      String old = Program.name(oneOf(step.operands()));
      String other = Program.name(oneOf(existing));
      return step.map(it -> it.replacing(old, other));
    }

    private Argument other(Step step, Argument argument) {
      List<String> items = argument.items();
      return new Argument(
          argument.kind(),
          switch (argument.kind()) {
            case WHOLE -> withOne(items, this::near);
            case WHOLES -> random.nextInt(3) == 0 ? resized(items) : withOne(items, this::near);
            case FLAG -> List.of("" + !Boolean.parseBoolean(argument.text()));
            case WORD -> {
              List<String> words = TypedMethod.of(step).orElseThrow().fellowsOf(argument.text());
              yield words.isEmpty() ? items : List.of(oneOf(words));
            }
            case SUBSCRIPTS ->
                random.nextBoolean() ? resized(items) : withOne(items, this::subscript);
            case ARRAYS, REALS -> resized(items);
            case ARRAY, REAL -> items;
          });
    }

    private String subscript(String item) {
      return item.matches("-?\\d+") ? near(item) : "" + random.nextInt(4);
    }

    private String near(String number) {
      return "" + near(Long.parseLong(number));
    }

    private long near(long number) {
      return oneOf(List.of(number + 1, number - 1, number + 2, number * 2, number / 2));
    }

    /** With an item left out, or repeated. */
    private List<String> resized(List<String> items) {
      List<String> changed = new ArrayList<>(items);
      if (items.size() > 1 && random.nextBoolean()) {
        changed.remove(placeIn(items));
      } else if (!items.isEmpty()) {
        changed.add(oneOf(items));
      }
      return changed;
    }

    private <T> List<T> withOne(List<T> list, UnaryOperator<T> change) {
      List<T> changed = new ArrayList<>(list);
      if (!list.isEmpty()) {
        int place = placeIn(list);
        changed.set(place, change.apply(list.get(place)));
      }
      return changed;
    }

    private <T> T oneOf(List<T> choices) {
      return choices.get(placeIn(choices));
    }

    private int placeIn(List<?> list) {
      return random.nextInt(list.size());
    }
  }
}
