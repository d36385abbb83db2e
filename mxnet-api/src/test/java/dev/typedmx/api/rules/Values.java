package dev.typedmx.api.rules;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.typedmx.ArrayType;
import dev.typedmx.NDArray;
import dev.typedmx.Shape;
import dev.typedmx.codegen.shapes.Array;
import dev.typedmx.codegen.shapes.Items;
import dev.typedmx.codegen.shapes.Open;
import dev.typedmx.codegen.shapes.Real;
import dev.typedmx.codegen.shapes.Size;
import dev.typedmx.codegen.shapes.Text;
import dev.typedmx.codegen.shapes.Value;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Real arguments as the checker would know them, if it knew all. */
public final class Values {
  private Values() {}

  public static Value of(@Nullable Object given) {
    if (given == null) {
      return Open.NONE;
    } else if (given instanceof Value value) {
      return value;
    } else if (given instanceof NDArray array) {
      return Array.of(ArrayType.of(array.dtype(), array.shape()));
    } else if (given instanceof ArrayType type) {
      return Array.of(type);
    } else if (given instanceof Shape shape) {
      return Items.of(shape.toArray());
    } else if (given instanceof List<?> list) {
      return new Items(list.stream().map(Values::of).toList());
    } else if (given.getClass().isArray()) {
      return new Items(
          IntStream.range(0, java.lang.reflect.Array.getLength(given))
              .mapToObj(i -> of(java.lang.reflect.Array.get(given, i)))
              .toList());
    } else if (given instanceof Boolean truth) {
      return Value.of(truth);
    } else if (given instanceof Number number) {
      return given instanceof Double
          ? Value.of(number.doubleValue())
          : Value.of(number.longValue());
    }
    return given instanceof Enum<?> constant
        ? Value.constant(constant.name())
        : new Text(given.toString());
  }

  static JsonElement toJson(Value value) {
    if (value instanceof Items list) {
      JsonArray json = new JsonArray();
      list.entries().forEach(entry -> json.add(toJson(entry)));
      return json;
    }
    if (value instanceof Size size) {
      return new JsonPrimitive(size.constant());
    }
    JsonObject json = new JsonObject();
    json.addProperty(value.getClass().getSimpleName(), value.toString());
    return json;
  }

  static Value fromJson(JsonElement json) {
    if (json instanceof JsonArray list) {
      return new Items(list.asList().stream().map(Values::fromJson).toList());
    }
    if (!(json instanceof JsonObject object)) {
      return Value.of(json.getAsLong());
    }
    String kind = object.keySet().iterator().next();
    String text = object.get(kind).getAsString();
    return switch (kind) {
      case "Array" -> Array.of(ArrayType.parse(text));
      case "Real" -> new Real(Double.parseDouble(text));
      case "Text" -> new Text(text);
      default -> Open.NONE;
    };
  }
}
