package dev.typedmx.internal;

import static dev.typedmx.internal.Errors.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One reference to an object of the library. */
public final class ObjectHandle extends Handle {
  static {
    Libmxnet.bind(ObjectHandle.class);
  }

  private final int typeIndex;

  // Upper bounds on its levels of containers, and on the memory that it keeps alive. They are set
  // before it has an owner.
  int depth;
  long bytes;

  /** Call this on a platform thread. */
  ObjectHandle(long address) {
    super(address);
    typeIndex = Libmxnet.line().typeIndexOf(address);
  }

  /**
   * {@return the index of a type, if the library has it}
   *
   * @param key the type's name, with no NUL
   */
  public static OptionalInt typeIndex(String key) {
    int[] index = {0};
    try {
      OsThread.run(() -> check(Keys.MXNetObjectTypeKey2Index((key + "\0").getBytes(UTF_8), index)));
      return OptionalInt.of(index[0]);
    } catch (MXNetException unknown) {
      return OptionalInt.empty();
    }
  }

  /** {@return the index of the object's type} */
  public int typeIndex() {
    return typeIndex;
  }

  /** {@return a number that is the same for all references to the object, while one is open} */
  public long identity() {
    return address;
  }

  /** {@return the Long, Double or String that the object boxes, or null if it is no box} */
  public @Nullable Object unbox() {
    Pointer content = new Pointer(pin() + TypeCodes.CONTENT_OFFSET);
    try {
      if (typeIndex == TypeCodes.BOXED_INTEGER) {
        return content.getLong(0);
      } else if (typeIndex == TypeCodes.BOXED_FLOAT) {
        return content.getDouble(0);
      }
      // The library's own getter stops at a NUL.
      return typeIndex == TypeCodes.BOXED_STRING
          ? new String(NativeFunction.bytesAt(content), UTF_8)
          : null;
    } finally {
      unpin();
    }
  }

  boolean isBox() {
    return typeIndex == TypeCodes.BOXED_INTEGER
        || typeIndex == TypeCodes.BOXED_FLOAT
        || typeIndex == TypeCodes.BOXED_STRING;
  }

  /** {@return whether the object is a list} */
  public boolean isAdt() {
    return typeIndex == TypeCodes.ADT;
  }

  @Override
  protected void free(long address) {
    MXNetObjectFree(address);
  }

  @Override
  protected String noun() {
    return "object";
  }

  @Override
  protected long nativeBytes() {
    return bytes;
  }

  private static native int MXNetObjectFree(long object);

  // Apart, since only a line with types of objects has this.
  private static final class Keys {
    static {
      Libmxnet.bind(Keys.class);
    }

    static native int MXNetObjectTypeKey2Index(byte[] key, int[] out);
  }
}
