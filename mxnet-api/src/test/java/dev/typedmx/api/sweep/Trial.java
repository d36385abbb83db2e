package dev.typedmx.api.sweep;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.typedmx.api.conformance.RecordedArray;
import dev.typedmx.api.conformance.RecordedCase;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A call to try, with the fields of a recorded one.
 *
 * @param mistake the kinds of mistake that were made in it, joined by {@code +}
 */
record Trial(
    String op,
    Map<String, String> params,
    List<RecordedArray> inputs,
    List<Integer> out,
    List<RecordedArray> outArrays,
    boolean training,
    boolean random,
    String mistake) {

  static Trial of(RecordedCase c) {
    return new Trial(
        c.op(), c.params(), c.inputs(), c.out(), c.outArrays(), c.training(), c.random(), "");
  }

  static Trial parse(String line) {
    JsonObject json = JsonParser.parseString(line).getAsJsonObject();
    Trial trial = of(RecordedCase.of("", json));
    return json.has("mistake") ? trial.withMistake(json.get("mistake").getAsString()) : trial;
  }

  Trial withMistake(String kind) {
    String kinds = mistake.isEmpty() ? kind : mistake + " + " + kind;
    return new Trial(op, params, inputs, out, outArrays, training, random, kinds);
  }

  Trial withParam(String key, String value) {
    Map<String, String> changed = new LinkedHashMap<>(params);
    changed.put(key, value);
    return new Trial(op, changed, inputs, out, outArrays, training, random, mistake);
  }

  Trial withoutParam(String key) {
    Map<String, String> changed = new LinkedHashMap<>(params);
    changed.remove(key);
    return new Trial(op, changed, inputs, out, outArrays, training, random, mistake);
  }

  Trial withInputs(List<RecordedArray> arrays) {
    List<Integer> left = out.stream().filter(at -> at < arrays.size()).toList();
    return new Trial(op, params, arrays, left, outArrays, training, random, mistake);
  }

  Trial withInput(int at, UnaryOperator<RecordedArray> change) {
    List<RecordedArray> changed = new ArrayList<>(inputs);
    changed.set(at, change.apply(inputs.get(at)));
    return withInputs(changed);
  }

  Trial withEachInput(UnaryOperator<RecordedArray> change) {
    return withInputs(inputs.stream().map(change).toList());
  }

  Trial withOut(List<Integer> aliased, List<RecordedArray> arrays) {
    return new Trial(op, params, inputs, aliased, arrays, training, random, mistake);
  }

  Trial inOtherMode() {
    return new Trial(op, params, inputs, out, outArrays, !training, random, mistake);
  }

  /** The rank of the first input, which most axes refer to. */
  int rank() {
    return inputs.isEmpty() ? 2 : inputs.get(0).shape().ndim();
  }

  JsonObject toJson() {
    JsonObject json = new JsonObject();
    json.addProperty("op", op);
    JsonObject values = new JsonObject();
    params.forEach(values::addProperty);
    json.add("params", values);
    json.add("inputs", arrays(inputs));
    json.addProperty("numpy_shape", true);
    if (!out.isEmpty()) {
      JsonArray positions = new JsonArray();
      out.forEach(positions::add);
      json.add("out", positions);
    }
    if (!outArrays.isEmpty()) {
      json.add("out_arrays", arrays(outArrays));
    }
    if (training) {
      json.addProperty("training", true);
    }
    if (random) {
      json.addProperty("compare", "shape");
    }
    json.addProperty("mistake", mistake);
    return json;
  }

  private static JsonArray arrays(List<RecordedArray> arrays) {
    JsonArray all = new JsonArray();
    for (RecordedArray array : arrays) {
      JsonObject json = new JsonObject();
      json.addProperty("name", array.name());
      json.addProperty("dtype", array.dtype().numpyName());
      JsonArray shape = new JsonArray();
      Arrays.stream(array.shape().toArray()).forEach(shape::add);
      json.add("shape", shape);
      JsonArray data = new JsonArray();
      for (String value : array.data()) {
        // JSON has no NaN or infinity, and BigDecimal no negative zero.
        if (value.endsWith("N") || value.endsWith("y") || value.equals("-0.0")) {
          data.add(value);
        } else {
          data.add(new BigDecimal(value));
        }
      }
      json.add("data", data);
      if (!array.storage().equals("default")) {
        json.addProperty("stype", array.storage());
      }
      all.add(json);
    }
    return all;
  }
}
