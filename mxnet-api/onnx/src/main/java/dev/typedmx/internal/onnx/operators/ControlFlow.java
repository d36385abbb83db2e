package dev.typedmx.internal.onnx.operators;

import static java.util.Collections.nCopies;

import dev.typedmx.DType;
import dev.typedmx.Shape;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Operand;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Body;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Tensor;
import dev.typedmx.internal.value.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Loops and branches. MXNet's inference does not follow them, so their results come with samples.
 */
public final class ControlFlow {
  private ControlFlow() {}

  public static List<Operand> foreach(Call c) {
    Parameters p = c.parameters();
    p.ignore("num_outputs");
    int sliced = p.integers("in_data_locs").size();
    int carried = p.integers("in_state_locs").size();
    int stacked = (int) p.integer("num_out_data");
    List<Operand> given = new ArrayList<>(c.operands());
    for (int i = 0; i < sliced + carried; i++) {
      given.set(i, fresh(c, i < sliced ? slice(given.get(i)) : given.get(i)));
    }
    List<Long> places =
        Stream.of("in_data_locs", "in_state_locs", "remain_locs")
            .flatMap(key -> p.integers(key).stream())
            .toList();
    List<Operand> arguments =
        LongStream.range(0, places.size())
            .mapToObj(place -> given.get(places.indexOf(place)))
            .toList();

    // ONNX has the states first, and MXNet the slices.
    List<Operand> results = new ArrayList<>();
    Body body =
        c.graph()
            .body(
                statesFirst(given.subList(0, sliced + carried), sliced),
                () -> {
                  results.addAll(c.surroundings().subgraph(0, arguments));
                  return statesFirst(results, stacked);
                });
    checkStates(given.subList(sliced, sliced + carried), results.subList(stacked, results.size()));
    List<String> names =
        new ArrayList<>(
            c.graph()
                .call(
                    "Scan",
                    statesFirst(c.operands().subList(0, sliced + carried), sliced).stream()
                        .map(Tensor::name)
                        .toList(),
                    List.of(
                        new Argument.Attribute("body", body),
                        new Argument.Attribute("num_scan_inputs", (long) sliced)),
                    results.size()));
    Collections.rotate(names, stacked);
    List<Long> steps = c.operands().get(0).extents(0);
    return IntStream.range(0, results.size())
        .mapToObj(
            i ->
                named(
                    c,
                    names.get(i),
                    i < stacked ? stack(results.get(i), steps) : results.get(i).samples()))
        .toList();
  }

  public static List<Operand> cond(Call c) {
    c.parameters().ignore("num_outputs");
    Tensor holds = part(c, 0, "cond_input_locs").get(0).tensor().cast(DType.BOOL);
    List<Operand> first = new ArrayList<>();
    List<Operand> second = new ArrayList<>();
    List<Argument.Attribute> branches =
        List.of(
            new Argument.Attribute("then_branch", branch(c, 1, "then_input_locs", first)),
            new Argument.Attribute("else_branch", branch(c, 2, "else_input_locs", second)));
    checkStates(first, second);
    List<String> names = c.graph().call("If", List.of(holds.name()), branches, first.size());
    return IntStream.range(0, first.size())
        .mapToObj(i -> named(c, names.get(i), first.get(i).samples()))
        .toList();
  }

  private static Body branch(Call c, int index, String key, List<Operand> results) {
    return c.graph()
        .body(
            List.of(),
            () -> {
              results.addAll(part(c, index, key));
              return results.stream().map(Operand::tensor).toList();
            });
  }

  private static List<Operand> part(Call c, int index, String key) {
    return c.surroundings()
        .subgraph(
            index,
            c.parameters().integers(key).stream()
                .map(i -> c.operands().get(i.intValue()))
                .toList());
  }

  private static void checkStates(List<Operand> some, List<Operand> others) {
    Refusal.unless(
        some.stream()
            .map(Operand::samples)
            .toList()
            .equals(others.stream().map(Operand::samples).toList()),
        "the types of its results change from step to step, or from branch to branch");
  }

  private static List<Tensor> statesFirst(List<Operand> operands, int others) {
    List<Tensor> tensors = new ArrayList<>(operands.stream().map(Operand::tensor).toList());
    Collections.rotate(tensors, -others);
    return tensors;
  }

  private static Operand fresh(Call c, Operand like) {
    Tensor tensor = like.tensor();
    return new Operand(
        c.graph().input("step", tensor.dtype(), tensor.extents()),
        like.samples(),
        like.isSizedByValues());
  }

  private static Operand slice(Operand whole) {
    Tensor tensor = whole.tensor();
    return new Operand(
        tensor.withExtents(tensor.extents().subList(1, tensor.rank())),
        whole.samples().stream()
            .map(sample -> reshaped(sample, Arrays.stream(sample.shape().toArray()).skip(1)))
            .toList(),
        whole.isSizedByValues());
  }

  private static List<Layout> stack(Operand slice, List<Long> steps) {
    return IntStream.range(0, steps.size())
        .mapToObj(
            i ->
                reshaped(
                    slice.samples().get(i),
                    LongStream.concat(
                        LongStream.of(steps.get(i)),
                        Arrays.stream(slice.samples().get(i).shape().toArray()))))
        .toList();
  }

  private static Layout reshaped(Layout layout, LongStream extents) {
    return Layout.dense(Shape.of(extents.toArray()), layout.dtype(), layout.device());
  }

  private static Operand named(Call c, String name, List<Layout> samples) {
    Layout first = samples.get(0);
    return new Operand(
        new Tensor(c.graph(), name, first.dtype(), nCopies(first.shape().ndim(), -1L)),
        samples,
        c.operands().stream().anyMatch(Operand::isSizedByValues));
  }
}
