package dev.typedmx.internal.call;

import dev.typedmx.MXNetException;
import dev.typedmx.internal.c.ErrorText;
import dev.typedmx.internal.memory.Owner;
import dev.typedmx.internal.repair.KernelError;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Errors whose arrays were all closed unread, kept for {@code waitAll}. Whose call it was is lost
 * with the array, so one goes to the first tree of scopes to ask that had called its operator.
 */
final class Orphans {
  /** Stands for every graph, since any operator may be in one. */
  static final String GRAPH = "";

  private static final int KEPT = 256;
  private static final Map<String, Callers> CALLERS = new ConcurrentHashMap<>();
  // Guarded by the class.
  private static final Deque<Orphan> WAITING = new ArrayDeque<>();

  private Orphans() {}

  /** Without a cause, it may be anyone's. */
  private record Orphan(MXNetException error, @Nullable KernelError cause) {
    boolean mayBelongTo(Owner root) {
      KernelError known = cause;
      return known == null
          || CALLERS.entrySet().stream()
              .filter(entry -> entry.getValue().had(root, known.nanoTime))
              .map(Map.Entry::getKey)
              .anyMatch(name -> name.equals(GRAPH) || NativeOperator.isAlias(name, known.operator));
    }
  }

  /** The roots of the trees that have called one operator, and when each first did. */
  private static final class Callers {
    private final Map<Owner, Long> since = new WeakHashMap<>();
    private volatile WeakReference<@Nullable Owner> latest = new WeakReference<>(null);

    void add(Owner root) {
      if (!latest.refersTo(root)) {
        synchronized (this) {
          since.computeIfAbsent(root, unused -> System.nanoTime());
          latest = new WeakReference<>(root);
        }
      }
    }

    synchronized boolean had(Owner root, long nanoTime) {
      Long first = since.get(root);
      return first != null && first - nanoTime <= 0;
    }
  }

  static void noteCall(String operator, Owner owner) {
    // Unlike computeIfAbsent, this never takes a lock.
    Callers known = CALLERS.get(operator);
    (known != null ? known : CALLERS.computeIfAbsent(operator, unused -> new Callers()))
        .add(root(owner));
  }

  static void keep(KernelError cause) {
    MXNetException error = ErrorText.parse(cause.message);
    String message = cause.operator + ": " + error.getMessage();
    keep(new MXNetException(error.kind(), message, null), cause);
  }

  static synchronized void keep(MXNetException error, @Nullable KernelError cause) {
    WAITING.add(new Orphan(error, cause));
    if (WAITING.size() > KEPT) {
      WAITING.remove();
    }
  }

  /** Throws the oldest that may be this owner's, and forgets all of those. */
  static void throwIfAny(Owner asking) {
    List<Orphan> all;
    synchronized (Orphans.class) {
      all = List.copyOf(WAITING);
    }
    List<Orphan> own = all.stream().filter(orphan -> orphan.mayBelongTo(root(asking))).toList();
    synchronized (Orphans.class) {
      if (!WAITING.removeAll(own)) {
        return;
      }
    }
    MXNetException error = own.get(0).error;
    throw new MXNetException(
        error.kind(), "A call whose result was closed unread failed: " + error.getMessage(), null);
  }

  private static Owner root(Owner owner) {
    Owner root = owner;
    for (Owner parent = root.owner(); parent != null; parent = root.owner()) {
      root = parent;
    }
    return root;
  }
}
