package dev.typedmx.api.data;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typedmx.MXNetException;
import dev.typedmx.NDArray;
import dev.typedmx.Pair;
import dev.typedmx.Shape;
import dev.typedmx.api.DataLoader;
import dev.typedmx.api.DataLoaderBuilder;
import dev.typedmx.api.Dataset;
import dev.typedmx.api.LastBatch;
import dev.typedmx.api.LoadException;
import dev.typedmx.api.MX;
import dev.typedmx.api.Sampler;
import dev.typedmx.api.TestedLine;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LoaderTest extends DatasetFixture {
  private DataLoaderBuilder<NDArray> numbers(int count) {
    return mx.loader(rows(counting(count)), stack);
  }

  @Test
  void theLastBatchIsKeptByDefault() {
    DataLoader<NDArray> loader = mx.loader(rows(counting(5, 4)), stack).batchSize(4).build();
    List<Shape> shapes = new ArrayList<>();
    loader.forEach(batch -> shapes.add(batch.shape()));

    assertThat(shapes).containsExactly(Shape.of(4, 4), Shape.of(1, 4)).inOrder();
    assertThat(loader.size()).isEqualTo(2);
  }

  @Test
  void workersTransformItemsThatHaveNoAxis() {
    Dataset<NDArray> doubled = rows(counting(3)).map((m, x) -> m.np().add(x, x));

    assertThat(pass(mx.loader(doubled, stack).batchSize(2).workers(2).build()))
        .isEqualTo("[0, 2] | [4]");
  }

  @Test
  void aFailedAssertionInAReaderNamesItsItem() {
    Dataset<NDArray> data =
        Dataset.of(
            2,
            (m, i) -> {
              if (i == 1) {
                throw new AssertionError("no label");
              }
              return m.array(new long[] {i});
            });

    assertFails(
        LoadException.class,
        () -> pass(mx.loader(data, stack).batchSize(2).workers(1).build()),
        "item 1: no label");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3})
  void leftoversAreDiscardedOrRolledOver(int workers) {
    DataLoaderBuilder<NDArray> builder = numbers(5).batchSize(2).workers(workers);
    DataLoader<NDArray> rolling = builder.lastBatch(LastBatch.ROLLOVER).build();

    assertThat(pass(builder.lastBatch(LastBatch.DISCARD).build())).isEqualTo("[0, 1] | [2, 3]");
    assertThat(rolling.iterator().next().toIntArray()).isEqualTo(new int[] {0, 1});
    assertThat(pass(rolling)).isEqualTo("[0, 1] | [2, 3]");
    assertThat(pass(rolling)).isEqualTo("[4, 0] | [1, 2] | [3, 4]");
  }

  @Test
  void theOrderIsTheSameForAnyNumberOfWorkers() {
    Dataset<NDArray> squares = rows(counting(50)).map((m, x) -> m.nd().elemwiseMul(x, x));
    List<String> runs = new ArrayList<>();
    for (int workers : new int[] {0, 1, 4}) {
      try (DataLoader<NDArray> loader =
          mx.loader(squares, stack).batchSize(3).shuffle(7).workers(workers).build()) {
        loader.iterator().next();
        runs.add(pass(loader) + pass(loader));
      }
    }

    assertThat(Set.copyOf(runs)).hasSize(1);
    assertThat(runs.get(0)).contains("2401");
  }

  @Test
  void aCallersOwnBatchesAreReadAnewForEachPass() {
    List<long[]> buckets = new ArrayList<>(List.of(new long[] {3, 1}, new long[] {-1}));
    DataLoader<NDArray> loader = numbers(5).batches(buckets).workers(2).build();
    assertThat(pass(loader)).isEqualTo("[3, 1] | [4]");

    Collections.reverse(buckets);
    assertThat(pass(loader)).isEqualTo("[4] | [3, 1]");
  }

  @Test
  void prefetchIsBounded() {
    AtomicInteger asked = new AtomicInteger();
    Sampler endless =
        new Sampler() {
          @Override
          public long size() {
            return Long.MAX_VALUE;
          }

          @Override
          public Iterator<long[]> iterator() {
            return Stream.generate(() -> new long[] {asked.getAndIncrement()}).iterator();
          }
        };
    Iterator<NDArray> batches =
        numbers(99).batches(endless).workers(4).prefetch(3).build().iterator();

    assertThat(batches.next().item() + batches.next().item()).isEqualTo(1);
    assertThat(asked.get()).isEqualTo(2 + 3);
  }

  @Test
  void aBatchLastsUntilTheNextUnlessItIsAdopted() {
    DataLoader<NDArray> loader = numbers(3).batchSize(1).workers(1).build();
    Iterator<NDArray> batches = loader.iterator();
    NDArray first = batches.next();
    assertThat(batches.hasNext()).isTrue();
    assertThat(first.isClosed()).isFalse();
    NDArray second = mx.adopt(batches.next());
    NDArray third = batches.next();
    assertThat(batches.hasNext()).isFalse();
    assertThat(List.of(first.isClosed(), third.isClosed())).containsExactly(true, false).inOrder();

    loader.close();
    assertThat(third.isClosed()).isTrue();
    assertThat(second.item()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void anErrorArrivesInItsTurnWithTheItemsIndex(int workers) {
    Dataset<NDArray> flawed =
        Dataset.of(
            6,
            (m, i) -> {
              if (i == 3) {
                throw new IOException("smudged");
              }
              return m.array(new long[] {i});
            });
    Iterator<NDArray> batches =
        mx.loader(flawed, stack).batchSize(2).workers(workers).build().iterator();

    assertThat(batches.next().toIntArray()).isEqualTo(new int[] {0, 1});
    LoadException error = assertThrows(LoadException.class, batches::next);
    assertThat(error).hasMessageThat().isEqualTo("Cannot load item 3: smudged");
    assertThat(error.indices()).isEqualTo(new long[] {3});
    assertThat(batches.next().toIntArray()).isEqualTo(new int[] {4, 5});
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aKernelsErrorComesBeforeThoseOfLaterItemsAndLeavesNoneBehind(int workers) {
    NDArray reused = mx.array(new float[] {0});
    Dataset<NDArray> flawed =
        Dataset.of(
            16,
            (m, i) -> {
              if (i == 4) {
                throw new IOException("smudged");
              }
              float[] square = {i == 2 || i == 3 ? -1 : i * i + 1};
              NDArray root = m.nd().linalg().potrf(m.array(square, Shape.of(1, 1)));
              if (i < 8) {
                return root;
              }
              reused.copyFrom(new float[] {i});
              return reused;
            });
    Iterator<NDArray> batches =
        mx.loader(flawed.range(0, 16), stack).batchSize(8).workers(workers).build().iterator();

    assertThat(assertThrows(LoadException.class, batches::next).indices())
        .asList()
        .containsExactly(2L);
    assertThat(batches.next().toIntArray())
        .asList()
        .containsExactly(8, 9, 10, 11, 12, 13, 14, 15)
        .inOrder();
    mx.waitAll();
  }

  @Test
  void anItemThatFailsTwiceLeavesNoErrorBehind() {
    Dataset<NDArray> failing =
        Dataset.of(1, (m, i) -> m.nd().linalg().potrf(m.array(new float[] {-1}, Shape.of(1, 1))));
    Dataset<Pair> both =
        Dataset.of(
            1,
            (m, i) -> {
              NDArray negative = m.array(new float[] {-1}, Shape.of(1, 1));
              return new Pair(m.nd().linalg().potrf(negative), m.nd().linalg().potrf(negative));
            });

    for (Dataset<Pair> pairs : List.of(both, Dataset.zip(failing, failing))) {
      assertFails(MXNetException.class, () -> pairs.get(mx, 0), "potrf");
      mx.waitAll();
    }
  }

  @Test
  void aBatchThatCannotBeMadeNamesItsItems() {
    Dataset<NDArray> ragged = Dataset.of(2, (m, i) -> m.array(new int[(int) i]));

    assertFails(
        LoadException.class,
        () -> pass(mx.loader(ragged, stack).batchSize(2).build()),
        "items [0, 1]",
        TestedLine.IS_NEWEST ? "pad or resize" : "must have one shape");
    assertFails(
        LoadException.class,
        () -> pass(numbers(2).batches(List.of(new long[] {9})).build()),
        "item 9",
        "size 2");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingMidEpochStopsTheWorkersAndFreesEverything(boolean throughScope) throws Exception {
    CountDownLatch blocked = new CountDownLatch(2);
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    Dataset<NDArray> stuck =
        Dataset.of(
            1000,
            (m, i) -> {
              NDArray item = m.array(new long[] {i});
              if (i > 0) {
                workers.add(Thread.currentThread());
                blocked.countDown();
                waitForInterrupt();
              }
              return item;
            });
    long before = MX.liveHandles();
    MX scope = mx.child();
    DataLoader<NDArray> loader = scope.loader(stuck, stack).batchSize(1).workers(2).build();
    Iterator<NDArray> batches = loader.iterator();
    assertThat(batches.next().item()).isEqualTo(0);
    CompletableFuture<NDArray> waiting = CompletableFuture.supplyAsync(batches::next);
    blocked.await();

    (throughScope ? scope : loader).close();

    assertThat(MX.liveHandles()).isAtMost(before);
    assertFails(ExecutionException.class, waiting::get, "IllegalStateException", "closed");
    assertFails(IllegalStateException.class, loader::iterator, "closed");
    for (Thread worker : workers) {
      worker.join();
    }
  }

  @Test
  void aNewPassEndsTheOneBefore() {
    DataLoader<NDArray> loader = numbers(4).batchSize(2).workers(1).build();
    Iterator<NDArray> old = loader.iterator();

    assertThat(pass(loader)).isEqualTo("[0, 1] | [2, 3]");
    assertFails(IllegalStateException.class, old::next, "another pass");
  }

  @Test
  void optionsThatMakeNoSenseAreRefused() {
    assertFails(IllegalArgumentException.class, () -> numbers(1).batchSize(0), "batchSize");
    assertFails(IllegalArgumentException.class, () -> numbers(1).workers(-1), "workers");
    assertFails(IllegalStateException.class, numbers(1)::build, "batchSize");
    assertFails(
        IllegalStateException.class, numbers(1).shuffle(1).batches(List.of())::build, "either");
  }

  private static void waitForInterrupt() throws IOException {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }
}
