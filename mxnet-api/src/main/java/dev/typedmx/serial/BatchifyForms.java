package dev.typedmx.serial;

import dev.typedmx.DType;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.Batchify;
import dev.typedmx.internal.api.data.Groups;
import dev.typedmx.internal.api.data.Merging;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a stream holds for each batchify function, wherever that is implemented. */
public final class BatchifyForms {
  private BatchifyForms() {}

  public record Stack() implements Serializable {
    private Object readResolve() {
      return new Merging.Stack();
    }
  }

  public record Pad(double value, @Nullable DType dtype, int roundTo, boolean withLengths)
      implements Serializable {
    private Object readResolve() {
      Merging.Pad pad = new Merging.Pad(value, dtype, roundTo);
      return withLengths ? new Merging.PadWithLengths(pad) : pad;
    }
  }

  public record Pairs(Batchify<NDArray> first, Batchify<NDArray> second) implements Serializable {
    private Object readResolve() {
      return Batchify.group(first, second);
    }
  }

  public record PairsToTriples(BatchFunction<NDArray, Pair> first, Batchify<NDArray> second)
      implements Serializable {
    private Object readResolve() {
      return Batchify.groupToTriple(first, second);
    }
  }

  public record Triples(Batchify<NDArray> first, Batchify<NDArray> second, Batchify<NDArray> third)
      implements Serializable {
    private Object readResolve() {
      return Batchify.group(first, second, third);
    }
  }

  public record Lists(List<Batchify<NDArray>> functions) implements Serializable {
    private Object readResolve() {
      return new Groups.OfItems(List.copyOf(functions));
    }
  }
}
