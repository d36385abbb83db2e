package dev.typedmx.codegen.checker.calls;

import static dev.typedmx.codegen.checker.facts.Fact.Unknown.UNKNOWN;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Containers;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Fact.LayerFact;
import dev.typedmx.codegen.checker.facts.Fact.Setter;
import dev.typedmx.codegen.checker.facts.Fact.Setters;
import dev.typedmx.codegen.checker.facts.Lifetime;
import dev.typedmx.codegen.checker.state.Finding;
import dev.typedmx.codegen.checker.state.Run;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Dtypes;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Lists;
import dev.typedmx.codegen.shapes.Numbers;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Takes an array's type through a layer, and reports the first part that must refuse it. */
final class LayerPass {
  private static final Size ONE = Size.of(1);
  private static final Size TWO = Size.of(2);

  private final Run run;
  private final Tree at;
  private boolean objected;
  private boolean ranOtherCode;

  LayerPass(Run run, Tree at) {
    this.run = run;
    this.at = at;
  }

  /** Whether it met a layer that is not known, which may do anything with its arguments. */
  boolean ranOtherCode() {
    return ranOtherCode;
  }

  Fact through(Fact layer, Fact input) {
    if (!(layer instanceof LayerFact known)) {
      ranOtherCode = true;
      return UNKNOWN;
    }
    // The library has no one way with empty arrays.
    Fact output = new Step(known, Values.type(input).isEmpty() ? UNKNOWN : input).output();
    return objected ? UNKNOWN : output;
  }

  private Fact throughEach(Fact layers, Fact input) {
    List<Fact> entries = Containers.entries(layers);
    Fact value = input;
    for (Fact layer : entries == null ? List.<Fact>of(UNKNOWN) : entries) {
      value = through(layer, value);
    }
    return value;
  }

  /** One layer, with its input. */
  private final class Step {
    private final LayerFact layer;
    private final String name;
    private final Fact input;
    private final Items shape;

    Step(LayerFact layer, Fact input) {
      this.layer = layer;
      this.name = layer.origin().name();
      this.input = input;
      this.shape = Values.type(input).shape();
    }

    Fact output() {
      return switch (name.replaceFirst("[123]d", "")) {
        case "sequence" -> throughEach(layer.argument(0), input);
        case "residual" -> residual();
        case "dense" -> activated(dense());
        case "conv", "convTranspose" -> activated(convolution());
        case "maxPool", "avgPool" -> pooling();
        case "globalMaxPool", "globalAvgPool" -> globalPooling();
        case "batchNorm" -> normalization(2, option("axis", ONE), number(0));
        case "layerNorm" -> normalization(1, option("axis", Size.of(-1)), number(0));
        case "groupNorm" -> normalization(3, option("axis", ONE), number(1));
        case "instanceNorm" -> normalization(3, option("axis", ONE), number(0));
        case "embedding" -> made(shape.plus(Values.items(number(1))));
        case "lstm", "gru" -> sequential(Numbers.multiply(number(1), directions()));
        case "multiHeadAttention" -> sequential(number(0));
        case "flatten" -> flattened();
        case "prelu" ->
            Numbers.less(ONE, number(0)).isTrue() ? normalization(2, ONE, number(0)) : input;
        case "dropout", "relu", "sigmoid", "tanh", "softplus", "softsign" -> elementwise();
        case "leakyRelu", "elu", "selu", "gelu", "silu", "softmax" -> elementwise();
        default -> UNKNOWN;
      };
    }

    private Fact elementwise() {
      needReals();
      Array type = Values.type(input);
      return Dtypes.isFloating(type.dtype()).isTrue() ? input : made(Open.UNKNOWN, shape);
    }

    private Fact residual() {
      Fact body = throughEach(layer.argument(0), input);
      Fact kept = layer.parts().size() > 3 ? throughEach(layer.argument(1), input) : input;
      Items wanted = Values.type(kept).shape();
      Items given = Values.type(body).shape();
      if (Values.differ(wanted, given)) {
        String rule = "a body that gives the shape of its shortcut, " + wanted;
        object(Finding.Tag.SHAPE, rule, "its body's output", body);
        return UNKNOWN;
      }
      Value dtype = Value.join(Values.type(body).dtype(), Values.type(kept).dtype());
      return made(dtype, (Items) Lists.agreed(given, wanted));
    }

    private Fact dense() {
      needDtype();
      Value flatten = option("flatten", ONE);
      if (flatten.isFalse()) {
        needExtent(Size.of(-1), number(0));
        return made(Lists.slice(shape, 0, -1).plus(Values.items(number(1))));
      } else if (!flatten.isTrue()) {
        return made(Values.items(Open.GAP, number(1)));
      }
      needAtLeastAxes(2);
      if (Numbers.equal(sampleSize(), number(0)).isFalse()) {
        object("samples of " + number(0) + " elements, not " + sampleSize());
      }
      return made(Values.items(extent(shape, 0), number(1)));
    }

    private Fact flattened() {
      boolean sure = Numbers.less(ONE, shape.length()).isTrue();
      Items rows = sure ? Values.items(extent(shape, 0), sampleSize()) : Items.ANY;
      return made(Values.type(input).dtype(), rows);
    }

    private Fact convolution() {
      needDtype();
      Items windows = windows(kernel(2), name.endsWith("Transpose"), false);
      needExtent(ONE, number(0));
      return made(Values.items(extent(shape, 0), number(1)).plus(windows));
    }

    private Fact pooling() {
      needReals();
      Items windows = windows(kernel(0), false, true);
      return made(Values.type(input).dtype(), batchAndChannels().plus(windows));
    }

    private Fact globalPooling() {
      needReals();
      needAtLeastAxes(3);
      Items ones = Lists.repeated(ONE, Numbers.subtract(shape.length(), TWO));
      return made(Values.type(input).dtype(), batchAndChannels().plus(ones));
    }

    private Items kernel(int place) {
      String digits = name.replaceAll("\\D", "");
      return digits.isEmpty()
          ? Values.shape(layer.argument(place))
          : Lists.repeated(number(place), Size.of(Integer.parseInt(digits)));
    }

    /** The output's spatial extents. */
    private Items windows(Items kernel, boolean transposed, boolean pools) {
      if (!kernel.hasKnownLength()) {
        return Items.ANY;
      }
      needAxes(kernel.entries().size() + 2);
      List<Value> counts = new ArrayList<>();
      for (Value size : kernel.entries()) {
        int i = counts.size();
        Value given = extent(shape, i + 2);
        Value stride = option("stride", i, pools ? size : ONE);
        Value dilation = pools ? ONE : option("dilation", i, ONE);
        Value span = Numbers.add(Numbers.multiply(dilation, Numbers.subtract(size, ONE)), ONE);
        Value least =
            Numbers.subtract(span, Numbers.multiply(TWO, option("padding", i, Size.of(0))));
        if (transposed) {
          Value last = Numbers.multiply(Numbers.subtract(given, ONE), stride);
          counts.add(Numbers.add(Numbers.add(last, least), option("outputPadding", i, Size.of(0))));
          continue;
        }
        if (Numbers.less(given, least).isTrue()) {
          object("at least " + least + " on axis " + (i + 2));
        }
        Value ceil = pools ? option("ceilMode", Size.of(0)) : Size.of(0);
        Value spare = Numbers.multiply(ceil, Numbers.subtract(stride, ONE));
        Value room = Numbers.add(Numbers.subtract(given, least), spare);
        counts.add(Numbers.add(Numbers.floorDivide(room, stride), ONE));
      }
      return new Items(counts);
    }

    private Fact normalization(int leastAxes, Value axis, Value channels) {
      needDtype();
      needAtLeastAxes(leastAxes);
      needExtent(axis, channels);
      return input instanceof ArrayFact ? input : made(shape);
    }

    private Value directions() {
      return Numbers.add(ONE, option("bidirectional", Size.of(0)));
    }

    private Fact sequential(Value width) {
      needDtype();
      needAxes(3);
      needExtent(TWO, number(0));
      return made(Values.items(extent(shape, 0), extent(shape, 1), width));
    }

    private Fact activated(Fact product) {
      Fact setter =
          layer.options() instanceof Setters all ? all.calls().get("activation") : UNKNOWN;
      return setter == null
          ? product
          : through(setter instanceof Setter known ? known.parts().get(0) : UNKNOWN, product);
    }

    private Items batchAndChannels() {
      return Values.items(extent(shape, 0), extent(shape, 1));
    }

    private Value sampleSize() {
      return shape.hasKnownLength()
          ? Lists.product(Lists.slice(shape, 1, Long.MAX_VALUE))
          : Open.UNKNOWN;
    }

    private Value number(int place) {
      return Values.scalar(layer.argument(place));
    }

    private Value option(String setter, Value unset) {
      return option(setter, 0, unset);
    }

    /** For one spatial axis, where one number stands for them all. */
    private Value option(String setter, int axis, Value unset) {
      Fact call = layer.options() instanceof Setters all ? all.calls().get(setter) : UNKNOWN;
      if (!(call instanceof Setter known)) {
        return call == null ? unset : Open.UNKNOWN;
      }
      List<Fact> each =
          Objects.requireNonNullElse(Containers.entries(known.parts().get(0)), known.parts());
      int place = each.size() == 1 ? 0 : axis;
      return place < each.size() ? Values.scalar(each.get(place)) : Open.UNKNOWN;
    }

    private Fact made(Items extents) {
      return made(Values.scalar(layer.dtype()), extents);
    }

    private Fact made(Value dtype, Items extents) {
      return new ArrayFact(new Array(dtype, extents), layer.origin(), Lifetime.UNTRACKED);
    }

    private void needDtype() {
      if (Values.scalar(layer.dtype()) instanceof Text wanted
          && Values.type(input).dtype() instanceof Text given
          && !wanted.equals(given)) {
        object(
            Finding.Tag.DTYPE,
            "the dtype that it was made for, " + wanted.text(),
            "its input",
            input);
      }
    }

    private void needReals() {
      if (Dtypes.isFloating(Values.type(input).dtype()).isFalse()) {
        object(Finding.Tag.DTYPE, "floating-point data", "its input", input);
      }
    }

    private void needAxes(int count) {
      if (Numbers.equal(shape.length(), Size.of(count)).isFalse()) {
        object(count + " axes, with one for the batch");
      }
    }

    private void needAtLeastAxes(int count) {
      if (Numbers.less(shape.length(), Size.of(count)).isTrue()) {
        object("at least " + count + " axes, with one for the batch");
      }
    }

    private void needExtent(Value axis, Value wanted) {
      if (axis instanceof Size place && place.isConstant()) {
        Value given = Lists.entry(shape, place.constant());
        if (given instanceof Real || Numbers.equal(given, wanted).isFalse()) {
          object(wanted + " on axis " + axis);
        }
      }
    }

    private void object(String rule) {
      object(Finding.Tag.SHAPE, rule, "its input", input);
    }

    private void object(Finding.Tag tag, String rule, String subject, Fact array) {
      if (!objected) {
        long line = run.source.line(layer.origin().tree());
        String given = Values.described(run, array);
        run.report(
            tag,
            at,
            "the %s of line %s needs %s, but %s is %s".formatted(name, line, rule, subject, given));
      }
      objected = true;
    }
  }

  private static Value extent(Items shape, int axis) {
    return Lists.entry(shape, axis) instanceof Size size ? size : Open.UNKNOWN;
  }
}
