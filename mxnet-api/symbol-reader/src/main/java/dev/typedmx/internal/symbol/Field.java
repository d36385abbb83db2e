package dev.typedmx.internal.symbol;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.AbstractList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value with its place in the file, which a refusal names.
 *
 * @param value null if the file lacks it
 */
record Field(String place, @Nullable JsonElement value) {
  private static final int LONGEST_SHOWN = 60;

  /** The same, with a name after its place. */
  Field labelled(String name) {
    return new Field(place + " (" + shown(name) + ")", value);
  }

  /** None if the object is absent. */
  Set<String> keys() throws GraphException {
    return value == null ? Set.of() : object().keySet();
  }

  Field get(String key) throws GraphException {
    return new Field((place.isEmpty() ? "" : place + ", ") + shown(key), object().get(key));
  }

  Field required(String key, String wanted) throws GraphException {
    Field member = get(key);
    if (member.value == null) {
      throw new GraphException(new Fault(place, "has no \"" + key + '"', "add it, as " + wanted));
    }
    return member;
  }

  /** A view, since a file can have millions of them. */
  List<Field> items() throws GraphException {
    if (!(value instanceof JsonArray array)) {
      throw expected("an array");
    }
    return new AbstractList<>() {
      @Override
      public Field get(int index) {
        return new Field(place + "[" + index + "]", array.get(index));
      }

      @Override
      public int size() {
        return array.size();
      }
    };
  }

  String text() throws GraphException {
    if (value instanceof JsonPrimitive text && text.isString()) {
      return text.getAsString();
    }
    throw expected("a string");
  }

  int whole() throws GraphException {
    if (value instanceof JsonPrimitive number
        && number.isNumber()
        && number.getAsString().matches("\\d{1,9}")) {
      return number.getAsInt();
    }
    throw expected("a whole number from 0 to 999999999");
  }

  GraphException expected(String wanted) {
    return wrong(shown(String.valueOf(value)), wanted);
  }

  GraphException wrong(String found, String wanted) {
    return new GraphException(new Fault(place, "is " + found, "write " + wanted));
  }

  private JsonObject object() throws GraphException {
    if (value instanceof JsonObject object) {
      return object;
    }
    throw expected("an object");
  }

  private static String shown(String text) {
    return Names.shortened(text, LONGEST_SHOWN);
  }
}
