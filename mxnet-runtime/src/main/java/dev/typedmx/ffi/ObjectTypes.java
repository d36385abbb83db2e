package dev.typedmx.ffi;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Scope;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.packed.ObjectHandle;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Chooses the Java class of each native object, by its exact type. A class for one type never
 * applies to that type's parent or children, and a type keeps the class that it was first given.
 */
public final class ObjectTypes {
  private static final Map<Integer, Function<MXObject, ? extends MXObject>> FACTORIES =
      new ConcurrentHashMap<>();
  private static volatile boolean hasBuiltIns;

  private ObjectTypes() {}

  /**
   * {@return the number that stands for a type in this process}
   *
   * @param typeKey the type's native name, such as {@code MXNet.ADT}
   * @throws IllegalArgumentException if the library has no such type
   * @throws UnsupportedOperationException on MXNet 1.9
   */
  public static int indexOf(String typeKey) {
    requireSupport("ObjectTypes");
    return ObjectHandle.typeIndex(
            Arguments.withoutNul(requireNonNull(typeKey, "typeKey"), "A type key"))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "MXNet has no object type with the key "
                        + typeKey
                        + ". If a library adds it, load that first."));
  }

  /**
   * Has all objects of a type that are returned from now on made by a factory.
   *
   * @param typeKey the type's native name
   * @param factory passes the plain object that it is given to {@link MXObject#MXObject(MXObject)};
   *     usually it is a subclass's constructor
   * @throws IllegalArgumentException if the library has no such type, or it already has a class
   */
  public static void register(String typeKey, Function<MXObject, ? extends MXObject> factory) {
    if (!add(indexOf(typeKey), requireNonNull(factory, "factory"))) {
      throw new IllegalArgumentException(
          typeKey + " already has a class, which cannot be replaced");
    }
  }

  /** Tells whether the type was free. */
  static boolean add(int typeIndex, Function<MXObject, ? extends MXObject> factory) {
    return factories().putIfAbsent(typeIndex, factory) == null;
  }

  /** Takes charge of a handle, even if this throws. */
  static MXObject wrap(Scope scope, ObjectHandle handle) {
    MXObject plain = new MXObject(scope, handle);
    try {
      MXObject made =
          factories().getOrDefault(handle.typeIndex(), Function.identity()).apply(plain);
      if (made == null || made.handle() != handle) {
        throw new IllegalStateException(
            "The factory for type %s must return an object that is built on the one it is given"
                .formatted(handle.typeIndex()));
      }
      return made;
    } catch (RuntimeException | Error e) {
      plain.close();
      throw e;
    }
  }

  /** Refuses a class that the loaded library cannot back. */
  static void requireSupport(String type) {
    if (!Libmxnet.line().isNewest()) {
      throw new UnsupportedOperationException(
          "%s needs MXNet 2.0: MXNet %s can neither name an object's type nor read its content."
              .formatted(type, Libmxnet.version()));
    }
  }

  // Not an initializer, whose failure to load the library would hide the reason from later callers.
  private static Map<Integer, Function<MXObject, ? extends MXObject>> factories() {
    if (!hasBuiltIns && Libmxnet.line().isNewest()) {
      FACTORIES.putIfAbsent(indexOf("MXNet.ADT"), Adt::new);
      FACTORIES.putIfAbsent(indexOf("MXNet.Map"), MXMap::new);
      FACTORIES.putIfAbsent(indexOf("MXNet.String"), MXString::new);
      hasBuiltIns = true;
    }
    return FACTORIES;
  }
}
