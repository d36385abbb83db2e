package dev.typedmx.internal.edge;

import dev.typedmx.NDArray;
import dev.typedmx.Scope;
import dev.typedmx.internal.graph.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A {@link Trace} of a scope's calls, in terms of arrays. */
public final class ScopeTrace implements AutoCloseable {
  private final Door door = Door.get();
  private final Scope copies;
  private final Trace trace;

  public ScopeTrace(Scope recorded, Scope copies) {
    this.copies = copies;
    this.trace = new Trace(door.context(recorded), door.context(copies));
  }

  public NDArray input(String name, NDArray example) {
    return door.array(copies, trace.input(name, door.handle(example)));
  }

  public NDArray parameter(String name, NDArray array) {
    return door.array(copies, trace.parameter(name, door.handle(array)));
  }

  /** Whether an array is an input or a result of this trace. */
  public boolean holds(NDArray array) {
    return door.handle(array).trace == trace;
  }

  /** The constants by name, which are ordinary arrays once this is closed. Ask for them once. */
  public Map<String, NDArray> constants() {
    Map<String, NDArray> constants = new LinkedHashMap<>();
    trace.constants().forEach((name, handle) -> constants.put(name, door.array(copies, handle)));
    return constants;
  }

  /** For each array of which Java code has read extents, their axes. */
  public List<Set<Integer>> axesRead() {
    return List.copyOf(trace.reads().values());
  }

  /** The graph whose outputs are those arrays, in that order. */
  public String jsonOfArraysRead() {
    return trace.json(List.copyOf(trace.reads().keySet()));
  }

  public String json(List<NDArray> outputs) {
    return trace.json(door.handles(outputs));
  }

  @Override
  public void close() {
    trace.close();
  }
}
