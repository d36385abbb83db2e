package dev.typedmx.api.sweep;

import dev.typedmx.DType;
import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.api.MX;
import dev.typedmx.api.Model;
import dev.typedmx.api.conformance.RecordedArray;
import dev.typedmx.api.sweep.GraphText.Feed;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** A model around one recorded call, and the direct calls that say what it must answer. */
final class ServedCall implements AutoCloseable {
  private final MX mx;
  private final Trial good;
  private final GraphForm form;
  private final List<Feed> feeds;
  private final Model model;

  /** The scope is to own the model. */
  ServedCall(MX mx, Trial good, GraphForm form) throws IOException, ReflectiveOperationException {
    this.mx = mx;
    this.good = good;
    this.form = form;
    feeds = good.inputs().stream().map(ServedCall::feed).toList();
    model = form == GraphForm.TRACED ? traced() : loaded();
  }

  private static Feed feed(RecordedArray input) {
    return input.storage().equals("default") && input.dtype() != DType.BOOL
        ? new Feed("_mul_scalar", Map.of("scalar", "1"))
        : new Feed("_copy", Map.of());
  }

  /** Only {@code forward} reads the labels of a loss head. */
  boolean readsAllInputs() {
    Trial withoutLast = good.withInputs(good.inputs().subList(0, feeds.size() - 1));
    return form == GraphForm.FORWARD
        || form == GraphForm.RECORDED
        || served(withoutLast).refusal() != null;
  }

  GraphForm form() {
    return form;
  }

  /** What the graph's calls give, one by one. */
  Reply direct(Trial request) {
    return reply(request, (m, inputs) -> calls(m, i -> inputs.get("data" + i)));
  }

  Reply served(Trial request) {
    return reply(
        request,
        (m, inputs) -> {
          if (form == GraphForm.FUSED) {
            inputs.put("image", m.np().ones(Shape.of(1, 1, 2, 2)));
          }
          boolean forward = form == GraphForm.FORWARD || form == GraphForm.RECORDED;
          List<NDArray> outputs = forward ? model.forward(m, inputs) : model.predict(m, inputs);
          return outputs.subList(0, outputs.size() - (form == GraphForm.FUSED ? 1 : 0));
        });
  }

  @Override
  public void close() {
    model.close();
  }

  private List<NDArray> calls(MX m, Function<Integer, NDArray> input) {
    List<NDArray> fed = new ArrayList<>();
    for (Feed feed : feeds) {
      fed.addAll(m.invoke(feed.op(), List.of(input.apply(fed.size())), feed.params()));
    }
    return m.invoke(good.op(), fed, good.params());
  }

  private Reply reply(Trial request, BiFunction<MX, Map<String, NDArray>, List<NDArray>> how) {
    try (MX scope = mx.child()) {
      Map<String, NDArray> inputs = inputs(scope, request);
      try {
        if (form != GraphForm.RECORDED) {
          return Reply.of(how.apply(scope, inputs));
        }
        floating(inputs.values()).forEach(NDArray::attachGrad);
        try (MX tape = scope.recording()) {
          List<NDArray> outputs = how.apply(tape, inputs);
          Reply reply = Reply.of(outputs);
          goBack(tape, outputs);
          return reply;
        }
      } catch (IllegalArgumentException | IllegalStateException | MXNetException e) {
        return Reply.of(e);
      }
    }
  }

  private static void goBack(MX tape, List<NDArray> outputs) {
    try {
      tape.backward(floating(outputs), options -> {});
    } catch (IllegalArgumentException | IllegalStateException | MXNetException noGradient) {
      // Only a death matters here. Other tests compare gradients.
    }
    Worker.settle(tape);
  }

  private static List<NDArray> floating(Collection<NDArray> arrays) {
    return arrays.stream().filter(array -> array.dtype().isFloatingPoint()).toList();
  }

  static Map<String, NDArray> inputs(MX scope, Trial request) {
    Map<String, NDArray> inputs = new LinkedHashMap<>();
    request.inputs().forEach(input -> inputs.put("data" + inputs.size(), input.make(scope)));
    return inputs;
  }

  private Model loaded() throws IOException, ClassNotFoundException {
    int outputs = Math.max(1, direct(good).arrays().size());
    Path file = Files.createTempFile("graph", ".json");
    try {
      Files.writeString(file, new GraphText(good, feeds, outputs).json(form));
      Model read =
          mx.loadModel(
              file,
              Map.of(
                  "one", mx.np().ones(Shape.of(1)), "filter", mx.np().ones(Shape.of(1, 1, 1, 1))));
      return form == GraphForm.SERIALIZED ? copied(read) : read;
    } finally {
      Files.delete(file);
    }
  }

  private static Model copied(Model model) throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(model);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return (Model) in.readObject();
    }
  }

  /** By reflection, since 1.9.1's MX has no such method. */
  private Model traced() throws ReflectiveOperationException {
    BiFunction<MX, Map<String, NDArray>, List<NDArray>> function =
        (m, named) -> calls(m, i -> named.get("data" + i));
    return (Model)
        MX.class
            .getMethod("trace", Map.class, Map.class, BiFunction.class)
            .invoke(mx, inputs(mx, good), Map.of(), function);
  }
}
