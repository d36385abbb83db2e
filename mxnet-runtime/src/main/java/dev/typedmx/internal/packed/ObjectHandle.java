package dev.typedmx.internal.packed;

import static dev.typedmx.internal.c.Errors.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Pointer;
import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.Line;
import dev.typedmx.internal.c.Line20Api;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.c.PackedApi;
import dev.typedmx.internal.memory.Handle;
import dev.typedmx.internal.value.TypeCodes;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One reference to an object of the library. */
public final class ObjectHandle extends Handle {
  private final int typeIndex;

  // Upper bounds on its levels of containers, and on the memory that it keeps alive. They are set
  // before it has an owner.
  public int depth;
  public long bytes;

  /** Call this on a platform thread. */
  ObjectHandle(long address) {
    super(address);
    int[] index = {0};
    if (Libmxnet.line().isNewest()) {
      check(Line20Api.MXNetObjectGetTypeIndex(address, index));
    } else {
      index[0] = Line.olderTypeIndexOf(address);
    }
    typeIndex = index[0];
  }

  /** The index of a type, if the library has it. */
  public static OptionalInt typeIndex(String key) {
    int[] index = {0};
    try {
      OsThread.run(
          () -> check(Line20Api.MXNetObjectTypeKey2Index((key + "\0").getBytes(UTF_8), index)));
      return OptionalInt.of(index[0]);
    } catch (MXNetException unknown) {
      return OptionalInt.empty();
    }
  }

  public int typeIndex() {
    return typeIndex;
  }

  /** The Long, Double or String that the object boxes, or null if it is no box. */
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

  public boolean isBox() {
    return typeIndex == TypeCodes.BOXED_INTEGER
        || typeIndex == TypeCodes.BOXED_FLOAT
        || typeIndex == TypeCodes.BOXED_STRING;
  }

  public boolean isAdt() {
    return typeIndex == TypeCodes.ADT;
  }

  @Override
  protected void free(long address) {
    PackedApi.MXNetObjectFree(address);
  }

  @Override
  protected String noun() {
    return "object";
  }

  @Override
  public long nativeBytes() {
    return bytes;
  }
}
