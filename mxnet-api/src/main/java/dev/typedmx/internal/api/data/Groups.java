package dev.typedmx.internal.api.data;

import static java.util.Objects.requireNonNull;

import dev.typedmx.Device;
import dev.typedmx.Item;
import dev.typedmx.Items;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Scope;
import dev.typedmx.Triple;
import dev.typedmx.api.BatchFunction;
import dev.typedmx.api.Batchify;
import dev.typedmx.api.MX;
import dev.typedmx.serial.BatchifyForms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Batchify functions that apply another to each field.
 *
 * <p>Older streams name these records, so one that moves must leave a record here to read them.
 */
public final class Groups {
  private Groups() {}

  /** Ends the builder of a group. */
  public static Batchify<Items> of(Scope scope, List<? extends Batchify<NDArray>> functions) {
    if (functions.isEmpty()) {
      throw new IllegalArgumentException("A group needs at least one batchify function");
    }
    return new OfItems(List.copyOf(functions));
  }

  /** Applies a function to Java arrays. */
  public static <A, B extends Item> B ofRows(
      MX mx, BatchFunction<NDArray, B> function, A[] rows, BiFunction<MX, A, NDArray> toArray) {
    try (MX work = mx.child();
        MX cpu = work.child(Device.cpu())) {
      List<NDArray> samples = Arrays.stream(rows).map(row -> toArray.apply(cpu, row)).toList();
      return Results.keep(mx, work, function.apply(work, samples));
    }
  }

  /** How many fields a function stacks, or 0 if it does anything else. */
  static int stackedFields(BatchFunction<?, ?> function) {
    List<?> parts = List.of(function);
    if (function instanceof OfPairs pairs) {
      parts = List.of(pairs.first, pairs.second);
    } else if (function instanceof OfTriples triples) {
      parts = List.of(triples.first, triples.second, triples.third);
    } else if (function instanceof OfItems items) {
      parts = items.functions;
    }
    return parts.stream().allMatch(Merging.Stack.class::isInstance) ? parts.size() : 0;
  }

  /** One for each array of a pair. */
  public record OfPairs(Batchify<NDArray> first, Batchify<NDArray> second)
      implements Batchify<Pair> {
    /** Refuses null. */
    public OfPairs {
      requireNonNull(first, "first");
      requireNonNull(second, "second");
    }

    @Override
    public Pair apply(MX mx, List<Pair> samples) {
      List<NDArray> batch = fields(mx, List.of(first, second), samples);
      return new Pair(batch.get(0), batch.get(1));
    }

    private Object writeReplace() {
      return new BatchifyForms.Pairs(first, second);
    }
  }

  /** One for each array of a pair, of which the first gives two. */
  public record Widening(BatchFunction<NDArray, Pair> first, Batchify<NDArray> second)
      implements BatchFunction<Pair, Triple> {
    /** Refuses null. */
    public Widening {
      requireNonNull(first, "first");
      requireNonNull(second, "second");
    }

    @Override
    public Triple apply(MX mx, List<Pair> samples) {
      List<NDArray> batch = fields(mx, List.of(first, second), samples);
      return new Triple(batch.get(0), batch.get(1), batch.get(2));
    }

    private Object writeReplace() {
      return new BatchifyForms.PairsToTriples(first, second);
    }
  }

  /** One for each array of a triple. */
  public record OfTriples(
      Batchify<NDArray> first, Batchify<NDArray> second, Batchify<NDArray> third)
      implements Batchify<Triple> {
    /** Refuses null. */
    public OfTriples {
      requireNonNull(first, "first");
      requireNonNull(second, "second");
      requireNonNull(third, "third");
    }

    @Override
    public Triple apply(MX mx, List<Triple> samples) {
      List<NDArray> batch = fields(mx, List.of(first, second, third), samples);
      return new Triple(batch.get(0), batch.get(1), batch.get(2));
    }

    private Object writeReplace() {
      return new BatchifyForms.Triples(first, second, third);
    }
  }

  /** One for each array of a list. */
  public record OfItems(List<Batchify<NDArray>> functions) implements Batchify<Items> {
    @Override
    public Items apply(MX mx, List<Items> samples) {
      return new Items(fields(mx, functions, samples));
    }

    private Object writeReplace() {
      return new BatchifyForms.Lists(functions);
    }
  }

  private static List<NDArray> fields(
      MX mx, List<? extends BatchFunction<NDArray, ?>> functions, List<? extends Item> samples) {
    List<List<NDArray>> rows = samples.stream().map(Item::arrays).toList();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).size() != functions.size()) {
        throw new IllegalArgumentException(
            "The group has %s batchify functions, but sample %s has %s arrays"
                .formatted(functions.size(), i, rows.get(i).size()));
      }
    }
    // If a later field fails, the earlier ones are freed.
    try (MX work = mx.child()) {
      List<NDArray> batch = new ArrayList<>();
      for (int i = 0; i < functions.size(); i++) {
        int field = i;
        List<NDArray> column = rows.stream().map(row -> row.get(field)).toList();
        batch.addAll(functions.get(field).apply(work, column).arrays());
      }
      return Results.keep(mx, work, new Items(batch)).arrays();
    }
  }
}
