package dev.typedmx.internal.packed;

import static dev.typedmx.internal.c.Errors.check;

import dev.typedmx.internal.c.PackedApi;
import dev.typedmx.internal.c.Scratch;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.packed.PackedSignature.Encoded;
import dev.typedmx.internal.packed.PackedSignature.Value;
import dev.typedmx.internal.value.TypeCodes;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A cheaper way to queue the commonest operators: their packed functions, which parse no text. */
public final class PackedRoute {
  private static final int MOST_ARGUMENTS = 16;

  // Offsets in scratch memory.
  private static final int RESULT = 0;
  private static final int RESULT_TYPE = 8;
  private static final int ARGUMENTS = 16;
  private static final int TYPES = ARGUMENTS + 8 * MOST_ARGUMENTS;
  private static final int SIZE = TYPES + 4 * MOST_ARGUMENTS;

  @SuppressWarnings("ArrayRecordComponent") // A repeated call has the very same, unchanging list.
  private record Seen(Object[] parameters, @Nullable Encoded encoded) {}

  private final PackedSignature signature;
  // It needs no lock: an entry is immutable, and one that is lost is only made again.
  private final @Nullable Seen[] recent = new Seen[256];

  public PackedRoute(PackedSignature signature) {
    this.signature = signature;
  }

  /** Queues a call on this OS thread and gives the new array, or 0 if it cannot go this way. */
  public long invoke(ArrayHandle[] inputs, Object[] parameters) {
    Encoded encoded = encode(parameters);
    if (encoded == null
        || encoded.inputs() != inputs.length
        || (signature.only() != null && signature.only() != inputs[0].layout().dtype())) {
      return 0;
    }
    Scratch scratch = Scratch.of(SIZE);
    ByteBuffer memory = scratch.memory;
    int count = 0;
    for (ArrayHandle input : inputs) {
      put(memory, count++, TypeCodes.ARRAY, input.address);
    }
    for (int i = 0; i < encoded.values().size(); i++) {
      Value value = encoded.values().get(i);
      put(memory, count++, value.type(), value.bits());
    }
    long at = scratch.address;
    check(
        PackedApi.MXNetFuncCall(
            encoded.function(), at + ARGUMENTS, at + TYPES, count, at + RESULT, at + RESULT_TYPE));
    return memory.getLong(RESULT);
  }

  private @Nullable Encoded encode(Object[] parameters) {
    int slot = Math.floorMod(System.identityHashCode(parameters), recent.length);
    Seen seen = recent[slot];
    if (seen == null || seen.parameters != parameters) {
      seen = new Seen(parameters, signature.encode(parameters));
      recent[slot] = seen;
    }
    return seen.encoded;
  }

  private static void put(ByteBuffer memory, int slot, int type, long value) {
    memory.putLong(ARGUMENTS + 8 * slot, value).putInt(TYPES + 4 * slot, type);
  }
}
