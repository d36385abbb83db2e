package dev.typedmx.internal.api.inference;

import static java.util.Objects.requireNonNull;

import dev.typedmx.internal.value.Layout;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A layout for each input of a model, in their order. Each change gives a copy. */
record Inputs(Map<String, Layout> layouts) {
  /** An axis of an input. */
  record Axis(String input, int index) {}

  Layout get(String name) {
    return requireNonNull(layouts.get(name));
  }

  long extent(Axis axis) {
    return get(axis.input()).shape().get(axis.index());
  }

  List<Axis> axes(String name) {
    return IntStream.range(0, get(name).shape().ndim()).mapToObj(i -> new Axis(name, i)).toList();
  }

  List<Axis> axes(Collection<String> names) {
    return names.stream().flatMap(name -> axes(name).stream()).toList();
  }

  Inputs with(Collection<String> names, UnaryOperator<Layout> change) {
    Map<String, Layout> changed = new LinkedHashMap<>(layouts);
    names.forEach(name -> changed.put(name, change.apply(get(name))));
    return new Inputs(changed);
  }

  Inputs withExtent(Collection<Axis> axes, long extent) {
    Inputs changed = this;
    for (Axis axis : axes) {
      long[] extents = changed.get(axis.input()).shape().toArray();
      extents[axis.index()] = extent;
      changed = changed.with(List.of(axis.input()), layout -> Layouts.reshaped(layout, extents));
    }
    return changed;
  }
}
