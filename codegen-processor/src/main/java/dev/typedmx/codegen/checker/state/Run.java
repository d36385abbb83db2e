package dev.typedmx.codegen.checker.state;

import com.sun.source.tree.Tree;
import dev.typedmx.codegen.checker.facts.Bits;
import dev.typedmx.codegen.checker.facts.Fact;
import dev.typedmx.codegen.checker.facts.Fact.ScopeRef;
import dev.typedmx.codegen.checker.facts.Joins;
import dev.typedmx.codegen.checker.facts.Life;
import dev.typedmx.codegen.checker.facts.Lifetime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One walk through a member of a class: the current state, and the ways to change it. */
public final class Run {
  /** A change that an exception, or code that runs later, may leave behind. */
  private record Change(int slot, @Nullable Fact value, Bits escaped, boolean closes) {}

  public final Source source;
  public final Findings findings = new Findings();
  public State state = State.START;

  /** How many lambdas and classes lie between the member and the current point. */
  public int depth;

  /** Names of extents that the code has tested, so that they no longer stand for every size. */
  public final Set<String> testedNames = new HashSet<>();

  /** Whether an annotation or an {@code expect} has brought in any such name. */
  public boolean hasNames;

  private final Map<Object, Integer> slots = new HashMap<>();
  private final Map<Tree, Integer> sites = new HashMap<>();
  private final List<Change> journal = new ArrayList<>();
  private final Map<Life, Tree> recordings = new LinkedHashMap<>();
  private int lives;
  private boolean asksIfClosed;

  public Run(Source source) {
    this.source = source;
  }

  /** The value of a variable, or of anything else that {@link #set} was given. */
  public @Nullable Fact get(Object key) {
    Integer slot = slots.get(key);
    return slot == null ? null : state.slots.get(slot);
  }

  public void set(Object key, Fact value) {
    setSlot(slots.computeIfAbsent(key, unused -> slots.size()), value);
  }

  private void setSlot(int slot, Fact value) {
    if (state.isReachable()) {
      journal.add(new Change(slot, value, Bits.NONE, false));
      state = state.withSlots(state.slots.with(slot, value));
    }
  }

  public Life newLife(@Nullable Life parent, boolean records) {
    return new Life(lives++, parent, records);
  }

  /** The site of what a tree makes. */
  public Bits site(Tree tree) {
    return Bits.NONE.with(sites.computeIfAbsent(tree, unused -> sites.size()));
  }

  /** The lifetime of an array that a tree makes, in a scope if that is known. */
  public Lifetime newLifetime(Tree tree, Fact scope) {
    Life owner = scope instanceof ScopeRef known ? known.life() : null;
    return new Lifetime(site(tree), newLife(null, false), owner, null);
  }

  /** Notes that a value reaches code which is not followed. A closed array stays closed. */
  public void escape(Fact value) {
    if (!value.sites().isEmpty()) {
      escape(state.withEnds(value).sites());
    }
  }

  private void escape(Bits more) {
    journal.add(new Change(-1, null, more, false));
    state = state.withLives(state.escaped.or(more), state.closed, state.recording);
  }

  public boolean hasEscaped(Bits some) {
    return !state.escaped.and(some).isEmpty();
  }

  public void close(Life life, Life.End end) {
    if (state.endOf(life) == null) {
      life.end = end;
      state = state.withLives(state.escaped, state.closed.with(life.id), state.recording);
    }
  }

  public void startRecording(Life tape, Tree call) {
    recordings.put(tape, call);
    state = state.withLives(state.escaped, state.closed, state.recording.with(tape.id));
  }

  /** For a call that may close any scope. */
  public void forgetRecordings() {
    journal.add(new Change(-1, null, Bits.NONE, true));
    state = state.withLives(state.escaped, state.closed, Bits.NONE);
  }

  /** The call that opened a recording which is still open inside a scope. */
  public Optional<Tree> recordingInside(Life scope) {
    if (state.recording.isEmpty()) {
      return Optional.empty();
    }
    for (Map.Entry<Life, Tree> entry : recordings.entrySet()) {
      Life tape = entry.getKey();
      for (Life above = tape.parent; above != null; above = above.parent) {
        if (above == scope && state.recording.has(tape.id) && state.endOf(tape) == null) {
          return Optional.of(entry.getValue());
        }
      }
    }
    return Optional.empty();
  }

  /** A point from which to take the changes. */
  public int mark() {
    return journal.size();
  }

  /** Goes back to a state, and allows for any part of what has happened since its mark. */
  public void rewind(State before, int mark) {
    List<Change> recent = journal.subList(mark, journal.size());
    List<Change> changes = List.copyOf(recent);
    state = before;
    for (Change change : changes) {
      Fact old = change.value == null ? null : state.slots.get(change.slot);
      if (old != null && change.value != null) {
        state = state.withSlots(state.slots.with(change.slot, Joins.join(old, change.value)));
      }
      Bits recording = change.closes ? Bits.NONE : state.recording;
      state = state.withLives(state.escaped.or(change.escaped), state.closed, recording);
    }
  }

  /** Gives a path what a {@code finally} block, followed once for all paths, did since a mark. */
  public State afterFinally(State path, State blockEnd, int mark) {
    if (!path.isReachable() || !blockEnd.isReachable()) {
      return State.UNREACHABLE;
    }
    State result = path;
    for (Change change : journal.subList(mark, journal.size())) {
      Fact value = change.value == null ? null : blockEnd.slots.get(change.slot);
      if (value != null) {
        result = result.withSlots(result.slots.with(change.slot, value));
      }
      Bits recording = change.closes ? Bits.NONE : result.recording;
      result = result.withLives(result.escaped.or(change.escaped), result.closed, recording);
    }
    return result.withLives(result.escaped, result.closed.or(blockEnd.closed), result.recording);
  }

  /** Notes that the program asks whether arrays are closed, and so may avoid using them. */
  public void noteAskedIfClosed() {
    asksIfClosed = true;
  }

  public void report(Finding.Tag tag, Tree tree, String text) {
    boolean aboutType = tag == Finding.Tag.SHAPE || tag == Finding.Tag.DTYPE;
    if (state.isReachable()
        && !(aboutType && state.guarded)
        && !(tag == Finding.Tag.SCOPE && asksIfClosed)) {
      findings.add(new Finding(tag, text, tree, state.certain));
    }
  }
}
