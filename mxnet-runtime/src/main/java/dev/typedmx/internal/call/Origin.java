package dev.typedmx.internal.call;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.Libmxnet;
import dev.typedmx.internal.c.OsThread;
import dev.typedmx.internal.memory.ArrayHandle;
import dev.typedmx.internal.memory.NativeArrays;
import dev.typedmx.internal.repair.KernelError;
import dev.typedmx.internal.repair.Quarantine;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A queued call, kept by the arrays that it writes until its outcome is known.
 *
 * <p>The library reports a kernel's error once, to whoever first waits for an array that it
 * spoiled, which from then on reads as garbage. So before waiting for an array we wait for its
 * sources, oldest first, and remember each outcome.
 */
public final class Origin implements ArrayHandle.Outcome {
  private static final Pattern ONEDNN =
      Pattern.compile("(?i)dnnl|onednn|is_view|could not create a");
  // A longer chain of unresolved calls is waited for, which bounds its memory and our recursion.
  private static final int MAX_DEPTH = 256;
  private static final ArrayHandle[] NONE = {};

  private final String operator;
  private final Object[] parameters;
  private final int inputCount;
  private final short depth;

  // The inputs, then any arrays given as outputs; and, index for index, their unresolved origins.
  private volatile ArrayHandle[] operands;
  private volatile @Nullable Origin @Nullable [] sources;

  private volatile @Nullable Failure failure;
  private volatile boolean resolved;

  /** An error, shared by all the arrays that it spoils. */
  private record Failure(MXNetException error, AtomicBoolean reported) {}

  public Origin(String operator, Object[] parameters, ArrayHandle[] operands, int inputCount) {
    this.operator = operator;
    this.parameters = parameters;
    this.operands = operands;
    this.inputCount = inputCount;
    @Nullable Origin[] found = null;
    int deepest = 0;
    for (int i = 0; i < operands.length; i++) {
      Origin source = (Origin) operands[i].origin;
      if (source != null && source.depth >= MAX_DEPTH) {
        source.resolve(operands[i]);
      }
      if (source != null && (!source.resolved || source.failure != null)) {
        found = found == null ? new Origin[operands.length] : found;
        found[i] = source;
        deepest = Math.max(deepest, source.depth);
      }
    }
    this.sources = found;
    this.depth = (short) Math.min(deepest + 1, Short.MAX_VALUE);
  }

  /** Finds the outcome by waiting for an array that this call wrote, if that is still possible. */
  @Override
  public void resolve(ArrayHandle result) {
    if (!resolved) {
      resolve(result, new HashSet<>());
    }
  }

  private void resolve(ArrayHandle result, Set<Origin> visited) {
    if (resolved || !visited.add(this)) {
      return;
    }
    ArrayHandle[] arrays = operands;
    @Nullable Origin[] earlier = sources;
    for (int i = 0; earlier != null && i < arrays.length; i++) {
      Origin source = earlier[i];
      if (source != null) {
        source.resolve(arrays[i], visited);
      }
    }
    // One thread at a time, since only the first would be told of an error.
    synchronized (this) {
      if (resolved || result.origin != this || !result.tryPin()) {
        return;
      }
      MXNetException error = null;
      KernelError cause = null;
      try {
        NativeArrays.awaitWrites(result.address);
      } catch (MXNetException e) {
        error = e;
        cause = claimError(result);
      } finally {
        result.unpin();
      }
      conclude(error, cause);
    }
  }

  /** What spoiled a pinned array whose wait has just failed, if that can be known. */
  private static @Nullable KernelError claimError(ArrayHandle array) {
    Quarantine quarantine = Libmxnet.quarantine();
    return quarantine == null
        ? null
        : OsThread.call(() -> Optional.ofNullable(quarantine.claim(array.address))).orElse(null);
  }

  /** Sources that were closed or overwritten could not be asked, and may be the cause. */
  private void conclude(@Nullable MXNetException error, @Nullable KernelError cause) {
    Set<Origin> unasked = new LinkedHashSet<>();
    Failure outcome = gather(unasked);
    if (outcome == null) {
      if (error != null) {
        outcome =
            cause == null
                ? new Failure(explain(error, unasked), new AtomicBoolean())
                : new Failure(blame(error, cause.operator, unasked), cause.reported);
      }
      // Without a quarantine, that wait has erased the error from their other results too.
      if (error == null || Libmxnet.quarantine() == null) {
        for (Origin source : unasked) {
          source.finish(outcome);
        }
      }
    }
    finish(outcome);
  }

  /** Explains an error of this call or an unasked one, given the operator that raised it. */
  private MXNetException blame(MXNetException error, String culprit, Set<Origin> unasked) {
    List<Origin> named =
        Stream.concat(Stream.of(this), unasked.stream())
            .filter(call -> NativeOperator.isAlias(call.operator, culprit))
            .toList();
    if (!named.isEmpty()) {
      return named.get(0).explain(error, new LinkedHashSet<>(named.subList(1, named.size())));
    }
    // It was a node of a graph, or a step of a backward pass.
    String message = error.getMessage() + " (raised by " + culprit + ")";
    return explain(new MXNetException(error.kind(), message, null), unasked);
  }

  /** Collects the unresolved sources, unless it meets a failed one. */
  private @Nullable Failure gather(Set<Origin> unasked) {
    @Nullable Origin[] earlier = sources;
    for (int i = 0; earlier != null && i < earlier.length; i++) {
      Origin source = earlier[i];
      if (source != null) {
        Failure found = !source.resolved && unasked.add(source) ? source.gather(unasked) : null;
        found = found == null ? source.failure : found;
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private void finish(@Nullable Failure outcome) {
    if (failure == null && outcome != null) {
      failure = outcome;
    }
    resolved = true;
    sources = null;
    operands = NONE;
  }

  @Override
  public void throwIfFailed() {
    Failure known = failure;
    if (known != null) {
      known.reported.set(true);
      String message = String.valueOf(known.error.getMessage());
      throw new MXNetException(
          known.error.kind(),
          message.startsWith(operator + "(")
              ? message
              : "This result of " + operator + " depends on a failed array. " + message,
          null);
    }
  }

  boolean hasUnreportedFailure() {
    Failure known = failure;
    return known != null && !known.reported.get();
  }

  /** Adds the call to a native error. */
  public MXNetException explain(MXNetException error) {
    return explain(error, Set.of());
  }

  /** Also adds any earlier calls that may be its true cause. */
  private MXNetException explain(MXNetException error, Set<Origin> suspects) {
    StringBuilder message = new StringBuilder(this + " failed: " + error.getMessage());
    if (ONEDNN.matcher(String.valueOf(error.getMessage())).find()) {
      message.append(
          "\nIf the inputs are right, oneDNN cannot run this. Turn it off before first use, with"
              + " MX.configure(o -> o.oneDnn(false)) or MXNET_"
              + Libmxnet.line().oneDnnName()
              + "_ENABLED=0.");
    }
    if (!suspects.isEmpty()) {
      message.append("\nThe cause may be an earlier call whose result was closed or overwritten:");
      suspects.stream().limit(10).forEach(suspect -> message.append("\n  ").append(suspect));
    }
    return new MXNetException(error.kind(), message.toString(), null);
  }

  /** The call, as in {@code sum(float32 (2, 3), axis=1)}. */
  @Override
  public String toString() {
    StringJoiner call = new StringJoiner(", ", operator + "(", ")");
    ArrayHandle[] arrays = operands;
    for (int i = 0; i < arrays.length; i++) {
      call.add((i < inputCount ? "" : "out=") + arrays[i].layout());
    }
    for (int i = 0; i < parameters.length; i += 2) {
      call.add(parameters[i] + "=" + parameters[i + 1]);
    }
    return call.toString();
  }
}
