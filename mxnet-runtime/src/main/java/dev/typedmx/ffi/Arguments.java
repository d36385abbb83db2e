package dev.typedmx.ffi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.Shape;
import dev.typedmx.StorageType;
import dev.typedmx.internal.call.Chore;
import dev.typedmx.internal.call.PackedCall;
import dev.typedmx.internal.edge.Door;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.packed.NativeFunction.Argument;
import dev.typedmx.internal.packed.ObjectHandle;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives Java values their native form for one call, and frees what that took. */
final class Arguments implements AutoCloseable {
  private final Scope scope;
  private final List<ObjectHandle> objects = new ArrayList<>();
  private final List<NDArray> copies = new ArrayList<>();
  private int depth;

  Arguments(Scope scope) {
    this.scope = scope;
  }

  /** Makes the call. An object comes back as a handle with no owner. */
  @Nullable Object call(PackedFunction function, @Nullable Object[] values) {
    Convention convention = function.convention;
    convention.check(function.name, values);
    if (convention == Convention.OPERATOR) {
      OperatorGuards.check(scope, function.name, values);
    }
    @Nullable Object[] encoded = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      encoded[i] = convention.stores(i) ? stored(values[i]) : passed(convention, values[i]);
    }
    try {
      Object result =
          new PackedCall(Door.get().context(scope), function.function, convention.effect, encoded)
              .run();
      if (!(result instanceof Argument argument)) {
        return result instanceof ArrayHandle array ? Door.get().array(scope, array) : result;
      }
      Object same = values[argument.index()];
      if (convention == Convention.OPERATOR && same instanceof NDArray out && out.isReadOnly()) {
        throw new IllegalArgumentException(function.name + " cannot write into a read-only array");
      }
      return same;
    } finally {
      Reference.reachabilityFence(values);
    }
  }

  @Override
  public void close() {
    objects.forEach(ObjectHandle::close);
    copies.forEach(NDArray::close);
  }

  /** What a container gives back for a value, so that {@code 1} finds the {@code 1L} it became. */
  static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Float real) {
      return real.doubleValue();
    } else if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    } else if (value instanceof CharSequence) {
      return value.toString();
    }
    Object content = value instanceof MXObject object ? object.unbox() : null;
    return content == null ? value : content;
  }

  /** The same at every depth: it equals what a container gives back for a list, shape or map. */
  static @Nullable Object sought(@Nullable Object value) {
    if (value instanceof MXObject) {
      return canonical(value);
    } else if (value instanceof Shape shape) {
      return Arrays.stream(shape.toArray()).boxed().toList();
    } else if (value instanceof List<?> list) {
      return list.stream().map(Arguments::sought).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
      map.forEach((key, item) -> entries.put(sought(key), sought(item)));
      return entries;
    }
    return canonical(value);
  }

  static String withoutNul(String text, String what) {
    if (text.indexOf(0) >= 0) {
      throw new IllegalArgumentException(
          what + " cannot hold a NUL, where the library would cut it");
    }
    return text;
  }

  private @Nullable Object passed(Convention convention, @Nullable Object value) {
    if (convention == Convention.STRING && value instanceof CharSequence) {
      // As bytes it keeps any NUL.
      return encodable(value.toString()).getBytes(UTF_8);
    } else if (value instanceof MXObject object) {
      return object.handle();
    } else if (value instanceof NDArray array) {
      boolean safe = convention == Convention.ECHO || !array.isReadOnly();
      return Door.get().handle(safe ? array : copy(array));
    } else if (value instanceof List<?> list) {
      return build("_ADT", list.toArray());
    } else if (value instanceof Shape shape) {
      return build("_ADT", Arrays.stream(shape.toArray()).boxed().toArray());
    } else if (value instanceof Map<?, ?> map) {
      ObjectTypes.requireSupport("Passing a Map");
      return build("_Map", alternating(map));
    }
    Object plain = canonical(value);
    if (plain instanceof String text) {
      return withoutNul(encodable(text), "Unlike an MXString or a byte[], a plain string");
    } else if (plain == null
        || plain instanceof Long
        || plain instanceof Double
        || plain instanceof byte[]) {
      return plain;
    }
    throw new IllegalArgumentException(
        "A %s has no native form. Pass a primitive number, string, byte[], NDArray, MXObject, List, Shape, Map or null."
            .formatted(plain.getClass().getTypeName()));
  }

  private @Nullable Object stored(@Nullable Object value) {
    Object simple = canonical(value);
    if (simple instanceof String || simple instanceof Double || simple instanceof NDArray) {
      ObjectTypes.requireSupport("A list of strings, reals or arrays");
    }
    if (value instanceof CharSequence && !(value instanceof MXObject)) {
      return build("_String", value);
    }
    Object plain = passed(Convention.LIST, value);
    if (plain instanceof byte[]) {
      throw new IllegalArgumentException(
          "A container cannot hold a byte[]. Put the bytes in an array.");
    }
    return plain instanceof Number
        ? build(plain instanceof Long ? "_Integer" : "_Float", plain)
        : plain;
  }

  private ObjectHandle build(String constructor, @Nullable Object... values) {
    // This also stops at a list that contains itself.
    if (++depth > PackedCall.MAX_DEPTH + 1) {
      throw new IllegalArgumentException(
          "Containers can nest only " + PackedCall.MAX_DEPTH + " deep");
    }
    ObjectHandle object =
        (ObjectHandle) requireNonNull(call(PackedFunction.get(constructor), values));
    objects.add(object);
    depth--;
    return object;
  }

  /** No function says which arguments it writes, and what a container holds can be written. */
  private NDArray copy(NDArray array) {
    Chore chore = array.storageType() == StorageType.DENSE ? Chore.PLAIN_COPY : Chore.COPY;
    NDArray copy = scope.invoke(chore.operatorName(), List.of(array), Map.of()).get(0);
    copies.add(copy);
    return copy;
  }

  /** Keys and values in turn. */
  static @Nullable Object[] alternating(Map<?, ?> map) {
    List<@Nullable Object> items = new ArrayList<>();
    Set<@Nullable Object> keys = new HashSet<>();
    map.forEach(
        (key, value) -> {
          if (!keys.add(sought(key))) {
            throw new IllegalArgumentException(
                "Two keys of the map would both become " + sought(key));
          }
          items.add(key);
          items.add(value);
        });
    return items.toArray();
  }

  private static String encodable(String text) {
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new IllegalArgumentException(
          "A string with half of a surrogate pair has no UTF-8 form");
    }
    return text;
  }
}
