package dev.typedmx.internal.c;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * A thread's native memory for arguments and out-parameters. Only the thread refers to it, so the
 * collector frees it once the thread has ended.
 */
public final class Scratch {
  private static final ThreadLocal<Scratch> CURRENT =
      ThreadLocal.withInitial(() -> new Scratch(256));

  public final ByteBuffer memory;
  public final long address;

  /** Carries a call's one result to a caller on the same thread. */
  public final long[] lone = new long[1];

  private Scratch(int bytes) {
    memory = ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    address = Pointer.nativeValue(Native.getDirectBufferPointer(memory));
  }

  /** This thread's memory, at least so large, and valid until the thread next asks for it. */
  public static Scratch of(int bytes) {
    Scratch scratch = CURRENT.get();
    if (scratch.memory.capacity() < bytes) {
      scratch = new Scratch(Math.max(bytes, 2 * scratch.memory.capacity()));
      CURRENT.set(scratch);
    }
    return scratch;
  }

  /** The most bytes that {@link #putString} can need. */
  public static int sizeOf(String text) {
    return Math.multiplyExact(3, text.length() + 1);
  }

  /** Writes a C string in UTF-8, and returns the offset after it. */
  public int putString(int offset, String text) {
    int length = text.length();
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= 0x80) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        memory.put(offset, encoded);
        length = encoded.length;
        break;
      }
      memory.put(offset + i, (byte) c);
    }
    memory.put(offset + length, (byte) 0);
    return offset + length + 1;
  }

  /** Copies out the list whose address a call left at this offset. */
  public long[] followLongs(int offset, int count) {
    long[] values = new long[count];
    if (count > 0) {
      new Pointer(memory.getLong(offset)).read(0, values, 0, count);
    }
    return values;
  }
}
