package dev.typedmx.internal.onnx.operators;

import static dev.typedmx.internal.onnx.graph.Argument.attribute;
import static dev.typedmx.internal.onnx.graph.Argument.vector;

import dev.typedmx.DType;
import dev.typedmx.internal.onnx.call.Call;
import dev.typedmx.internal.onnx.call.Parameters;
import dev.typedmx.internal.onnx.graph.Argument;
import dev.typedmx.internal.onnx.graph.Formula;
import dev.typedmx.internal.onnx.graph.Refusal;
import dev.typedmx.internal.onnx.graph.Size;
import dev.typedmx.internal.onnx.graph.Tensor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Non-maximum suppression, whose results keep a row for each box. Rows have the axes image, box and
 * field.
 */
public final class Suppression {
  private Suppression() {}

  public static Tensor boxes(Call c) {
    Parameters p = c.parameters();
    Tensor data = c.input(0);
    Tensor all = data.reshape(Size.REST, data.size(-2), data.size(-1));
    long start = p.integer("coord_start", 2);
    long scoreField = p.integer("score_index", 1);
    long idField = p.integer("id_index", -1);
    long background = p.integer("background_id", -1);
    long most = p.integer("topk", -1);
    boolean byClass = !p.flag("force_suppress", false) && idField >= 0;
    boolean centred = Boxes.isCentred(c, "in_format", "corner");
    if (most == 0) {
      throw p.unsupported("topk");
    }

    Tensor scores = all.at(2, scoreField);
    Tensor valid = scores.apply("Greater", all.like(p.single("valid_thresh", 0)));
    if (idField >= 0) {
      valid =
          Formula.of("z & Not(x == y)", all.at(2, idField), all.like((double) background), valid);
    }
    Size count = most < 0 ? data.size(-2) : data.size(-2).min(Size.of(most));
    Tensor order = best(scores, valid, count);
    Tensor rows = rows(all, order);
    Tensor boxes = rows.slice(2, start, start + 4);
    Tensor kept =
        survivors(
            centred ? Boxes.corners(boxes) : boxes,
            Orders.pick(valid, 1, order),
            byClass ? rows.at(2, idField) : null,
            p.single("overlap_thresh", 0.5));

    if (centred != Boxes.isCentred(c, "out_format", "corner")) {
      // MXNet takes a box whose first number is negative for padding, and leaves it.
      Tensor other =
          Formula.of(
              "Where(x < 0, y, z)",
              boxes.slice(2, 0, 1),
              boxes,
              centred ? Boxes.corners(boxes) : Boxes.centred(boxes));
      rows =
          Tensor.concat(
              2, List.of(rows.slice(2, 0, start), other, rows.slice(2, start + 4, Long.MAX_VALUE)));
    }
    Argument padding =
        vector(Size.ZERO, Size.ZERO, Size.ZERO, Size.ZERO, data.size(-2).minus(count), Size.ZERO);
    return compacted(rows, kept).apply("Pad", padding, all.like(-1)).reshape(data.sizes());
  }

  /**
   * A row is a class, a score and four corners. One that is suppressed stays, with the class -1.
   */
  public static Tensor detections(Call c) {
    Parameters p = c.parameters();
    if (p.integer("background_id", 0) != 0) {
      throw p.unsupported("background_id");
    }
    Tensor classes = c.input(0).slice(1, 1, Long.MAX_VALUE);
    Tensor scores = classes.reduce("ReduceMax", List.of(1), false);
    Tensor ids = classes.apply("ArgMax", attribute("axis", 1)).squeeze(1).cast(c.dtype());
    Tensor offsets = c.input(1).reshape(c.input(1).size(0), Size.REST, Size.of(4));
    Tensor boxes =
        Boxes.decoded(
            offsets,
            Boxes.centred(c.input(2)),
            p.singles("variances", 0.1, 0.1, 0.2, 0.2),
            Double.POSITIVE_INFINITY);
    Tensor all =
        Tensor.concat(
            2,
            List.of(
                ids.unsqueeze(2),
                scores.unsqueeze(2),
                p.flag("clip", true) ? Formula.of("Clip(x, 0, 1)", boxes) : boxes));
    Tensor valid = Formula.of("x >= y & x > -1", scores, scores.like(p.single("threshold", 0.01)));
    Tensor unsorted = compacted(all, valid);
    double overlap = p.single("nms_threshold", 0.5);
    long most = p.integer("nms_topk", -1);
    boolean byClass = !p.flag("force_suppress", false);
    if (overlap <= 0 || overlap > 1) {
      return unsorted;
    }

    Size count = most > 0 ? scores.size(1).min(Size.of(most)) : scores.size(1);
    Tensor order = best(scores, valid, count);
    Tensor sortedValid = Orders.pick(valid, 1, order);
    Tensor rows = sortedValid.unsqueeze(2).choose(rows(all, order), all.like(-1));
    // This operator also suppresses at an overlap that equals the threshold.
    Tensor kept =
        survivors(
            rows.slice(2, 2, 6),
            sortedValid,
            byClass ? rows.at(2, 0) : null,
            Math.nextDown((float) overlap));
    Tensor rest = unsorted.slice(1, count, scores.size(1));
    Tensor id =
        Tensor.concat(
            1,
            List.of(
                kept.choose(rows.at(2, 0), all.like(-1)), all.like(-1).expand(rest.sizes(0, 2))));
    return Tensor.concat(
        2, List.of(id.unsqueeze(2), Tensor.concat(1, List.of(rows, rest)).slice(2, 1, 6)));
  }

  private static Tensor best(Tensor scores, Tensor valid, Size count) {
    return Orders.order(
        valid.choose(scores, scores.like(Double.NEGATIVE_INFINITY)), 1, count, false);
  }

  private static Tensor rows(Tensor all, Tensor order) {
    return all.apply("GatherND", order.unsqueeze(2), attribute("batch_dims", 1));
  }

  /** The rows that are kept, in their order, and then rows of -1. */
  private static Tensor compacted(Tensor rows, Tensor kept) {
    Tensor order = Orders.order(kept, 1, kept.size(1), false);
    return rows(kept.unsqueeze(2).choose(rows, rows.like(-1)), order);
  }

  /** Which of some boxes, the best first, no earlier one of the same class overlaps by more. */
  private static Tensor survivors(
      Tensor corners, Tensor valid, @Nullable Tensor ids, double overlap) {
    Refusal.unless(overlap >= 0, "its threshold of overlap is negative");
    Tensor members = valid.unsqueeze(1);
    if (ids != null) {
      Tensor whole = Indexing.whole(ids).cast(DType.FLOAT32);
      members =
          members.apply(
              "And", whole.unsqueeze(1).apply("Equal", whole.flat().apply("Unique").unsqueeze(1)));
    }
    // Places stand in for the scores, so that ties fall as they do in MXNet.
    Tensor scores =
        Formula.of("Where(y, -x, -Infinity)", valid.positions(1).cast(DType.FLOAT32), members);
    // ONNX would turn a box with crossed corners around, where MXNet gives it no area.
    Tensor boxes = Boxes.joined("x", "Max(x, y)", Boxes.pair(corners, 0), Boxes.pair(corners, 1));
    Tensor chosen =
        boxes
            .apply(
                "NonMaxSuppression",
                scores,
                vector(valid.size(1)),
                boxes.like(Math.min(overlap, 1)),
                boxes.like(-Float.MAX_VALUE))
            .ofRank(2);
    Tensor places = chosen.gather(1, chosen.graph().longs(0, 2));
    return valid
        .like(0)
        .expand(valid.sizes())
        .apply("ScatterND", places, valid.like(1).expand(places.sizes(0, 1)));
  }
}
