package dev.typedmx.codegen.checker.state;

import dev.typedmx.codegen.checker.facts.Bits;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ArrayFact;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.facts.Lifetime;
import org.jspecify.annotations.Nullable;

/** What holds at one point of a method, on every path that reaches it. It is immutable. */
public final class State {
  public static final State START =
      new State(Slots.EMPTY, Bits.NONE, Bits.NONE, Bits.NONE, false, false);

  /** That of a point which no path reaches. */
  public static final State UNREACHABLE = START.withSlots(Slots.EMPTY);

  final Slots slots;

  /** The sites whose arrays may have reached code that is not followed. */
  final Bits escaped;

  /** The lives that have surely ended. */
  final Bits closed;

  /** The recording scopes that are surely open on this thread. */
  final Bits recording;

  /** Whether a test that the checker cannot follow, of a shape or a constant, leads here. */
  public final boolean guarded;

  /** Whether the pass over the innermost loop, once begun, surely comes here. */
  public final boolean certain;

  private State(
      Slots slots, Bits escaped, Bits closed, Bits recording, boolean guarded, boolean certain) {
    this.slots = slots;
    this.escaped = escaped;
    this.closed = closed;
    this.recording = recording;
    this.guarded = guarded;
    this.certain = certain;
  }

  public boolean isReachable() {
    return this != UNREACHABLE;
  }

  State withSlots(Slots changed) {
    return new State(changed, escaped, closed, recording, guarded, certain);
  }

  State withLives(Bits nowEscaped, Bits nowClosed, Bits nowRecording) {
    return isReachable()
        ? new State(slots, nowEscaped, nowClosed, nowRecording, guarded, certain)
        : this;
  }

  public State withPath(boolean nowGuarded, boolean nowCertain) {
    return isReachable()
        ? new State(slots, escaped, closed, recording, nowGuarded, nowCertain)
        : this;
  }

  /** The same on a path that may not be taken. */
  public State uncertain() {
    return withPath(guarded, false);
  }

  /** The same where code may run at another time, or on another thread. */
  public State later() {
    return withLives(escaped, closed, Bits.NONE).uncertain();
  }

  /** What two paths agree on. */
  public State join(State other) {
    if (!isReachable() || !other.isReachable()) {
      return isReachable() ? this : other;
    }
    return new State(
        slots.join(other.slots, (a, b) -> Joins.join(withEnds(a), other.withEnds(b))),
        escaped.or(other.escaped),
        closed.and(other.closed),
        recording.and(other.recording),
        guarded && other.guarded,
        certain && other.certain);
  }

  /** Whether a join with this, which gave the other, changed nothing. */
  public boolean isUnchangedIn(State joined) {
    return slots == joined.slots
        && escaped.equals(joined.escaped)
        && closed.equals(joined.closed)
        && recording.equals(joined.recording);
  }

  /** Why a scope or an array is surely closed, or null. */
  public Life.@Nullable End endOf(@Nullable Life life) {
    for (Life at = life; at != null; at = at.parent) {
      if (closed.has(at.id)) {
        return at.end;
      }
    }
    return null;
  }

  /** Why an array is surely closed, or null. */
  public Life.@Nullable End endOf(ArrayFact array) {
    Lifetime lifetime = array.lifetime();
    Life.End end = lifetime.end() != null ? lifetime.end() : endOf(lifetime.self());
    if (end != null) {
      return end;
    }
    end = endOf(lifetime.owner());
    return end != null && lifetime.sites().and(escaped).isEmpty() ? end : null;
  }

  /** Writes into a value that its arrays are closed, since a join may forget their scopes. */
  public Fact withEnds(Fact value) {
    return value.mapArrays(
        array -> {
          Life.End end = endOf(array);
          return end == null ? array : array.with(array.lifetime().ended(end));
        });
  }
}
