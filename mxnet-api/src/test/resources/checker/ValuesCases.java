import java.util.function.Consumer;

/** What is followed into a call, and what may have changed on the way. */
class ValuesCases {
  static final int ROWS = 2;
  static final Shape MATRIX = Shape.of(ROWS, ROWS + 1);
  static final int HALF = Math.max(ROWS, 8) / 2;
  private static final long[] FIXED = {2, 3};
  private static final long[] CHANGED = {2, 3};
  static final long[] VISIBLE = {2, 3};
  static int mutable = 3;
  static final Consumer<NpSumOptions> BY_ROW = o -> o.axis(1);

  static void wrongConstants(MX mx) {
    mx.np().zeros(MATRIX).item(); // shape: float32[2, 3]
    int width = 7;
    width += HALF;
    width++;
    mx.array(new int[width / 5 * 3 % 4], Shape.of(width >> 1)); // shape: array needs 6 values for the shape [6], but data has 2
    mx.array(new int[(int) (width * 0.5)]).item(); // shape: int32[6]
    mx.array(new int[FIXED.length], Shape.of(FIXED)); // shape: [2, 3]
  }

  static void fineJavaArithmetic(MX mx) {
    mx.array(new int[-(-3 / 2)]).item();
    mx.array(new int[(byte) 257]).item();
    mx.array(new int[Integer.MAX_VALUE + Integer.MAX_VALUE + 3]).item();
    double three = 3;
    mx.array(new int[(int) (three / 2 * 2) - 2]).item();
    int n = 5;
    n *= 0.3;
    mx.array(new int[n]).item();
    mx.array(new int[n++]).item();
    mx.array(new int['b' - 'a']).item();
  }

  static void fineChangedJavaArrays(MX mx) {
    long[] written = {2, 3};
    written[1] = 1;
    mx.array(new int[2], Shape.of(written));
    long[] filled = {2, 3};
    Arrays.fill(filled, 1);
    mx.array(new int[1], Shape.of(filled));
    long[] first = {2, 3};
    long[] alias = first;
    alias[1]--;
    mx.array(new int[4], Shape.of(first));
    long[][] nested = {{2, 3}};
    nested[0][1] = 1;
    mx.array(new int[2], Shape.of(nested[0]));
    long[][] widths = {{1, 1}};
    widths[0][0] = widths[0][1] = 0;
    mx.np().pad(mx.array(new float[1]), widths).item();
    List<long[]> listed = List.of(new long[] {2, 3});
    listed.get(0)[1] = 1;
    mx.array(new int[2], Shape.of(listed.get(0)));
    long[] extents = MATRIX.toArray();
    extents[0] = 1;
    mx.array(new int[3], Shape.of(extents));
    long[] captured = {2, 3};
    Runnable shrink = () -> captured[0] = 1;
    shrink.run();
    mx.array(new int[3], Shape.of(captured));
    long[] copied = {2, 3};
    mx.array(new long[] {1, 1}).copyTo(copied);
    mx.array(new int[1], Shape.of(copied));
    change();
    mx.array(new int[2], Shape.of(CHANGED));
    mx.array(new int[mutable]).item();
  }

  private static void change() {
    CHANGED[1] = 1;
    mutable = 1;
  }

  static void fineChangedLists(MX mx) {
    NDArray one = mx.array(new int[1]);
    NDArray two = mx.array(new int[2]);
    List<NDArray> list = Arrays.asList(two, two);
    list.set(0, one);
    list.get(0).item();
    NDArray[] array = {two};
    array[0] = one;
    array[0].item();
    Collections.reverse(list);
    list.get(1).item();
  }

  static void wrongLists(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    List<NDArray> both = List.of(a, mx.np().transpose(a));
    mx.np().concatenate(both); // shape: float32[3, 2] (from transpose on line #)
    both.get(1).item(); // shape: float32[3, 2]
    mx.np().stack(Arrays.asList(a, a)).item(); // shape: float32[2, 2, 3]
    new Pair(a, mx.array(new int[2])).second().item(); // shape: int32[2]
  }

  static void wrongNamedResults(MX mx) {
    Topk best = mx.npx().topkBoth(mx.np().ones(Shape.of(5)), o -> o.k(2));
    best.indices().item(); // shape: int64[2]
    mx.np().split(mx.np().ones(Shape.of(6)), 3).get(2).item(); // shape: float32[2]
  }

  static void wrongExtents(MX mx) {
    NDArray a = mx.array(new float[6], Shape.of(2, 3));
    long columns = a.shape().get(-1);
    mx.array(new float[(int) a.shape().size()], Shape.of(columns, a.shape().ndim() + 1)); // shape: [3, 3]
    mx.array(new int[6], a.shape(), a.dtype()).item(); // shape: float32[2, 3]
    a.copyFrom(new float[5]); // shape: copyFrom needs a Java array of length 6
    mx.array(a.toFloatArray(), Shape.of(5)); // shape: data has 6
    mx.array(new int[0], Shape.of(-1)); // shape: not negative
  }

  static void wrongOptions(MX mx) {
    NDArray a = mx.np().ones(Shape.of(2, 3));
    mx.np().sum(a, BY_ROW).item(); // shape: float32[2]
    var np = mx.np();
    boolean keep = true;
    np.sum(
            a,
            o -> {
              o.axis(0);
              if (keep) {
                o.keepdims(true);
              }
            })
        .item(); // shape: float32[1, 3]
    np.sum(a, o -> o.axis(0).axis(2)); // shape: sum
    np.sum(a, o -> o.axis(0).out(np.ones(Shape.of(3)))).item(); // shape: float32[3]
  }

  static void fineOptionsThatAreNotFollowed(MX mx) {
    NDArray a = mx.np().ones(Shape.of(1, 3));
    mx.np().sum(a, o -> both(o.axis(0))).item();
    mx.np().sum(a, ValuesCases::both).item();
    mx.np().sum(a, o -> List.of(1L).forEach(axis -> o.axis(axis))).item();
    mx.np()
        .sum(
            a,
            o -> {
              o.axis(0);
              if (System.nanoTime() != 0) {
                o.axis(1);
              }
            })
        .item();
    mx.np()
        .sum(
            a,
            o -> {
              for (int axis = 0; axis < 2; axis++) {
                o.axis(axis);
              }
            })
        .item();
  }

  private static void both(NpSumOptions options) {
    options.axis(0, 1);
  }

  static void wrongIndices(MX mx) {
    NDArray a = mx.array(new float[24], Shape.of(2, 3, 4));
    mx.get(a, Index.at(2)); // shape: get needs position 2 to be on axis 0
    mx.get(a, Index.all(), Index.all(), Index.all(), Index.at(0)); // shape: 4 indices
    mx.get(a, Index.array(mx.array(new float[1]))); // dtype: an index array of integers
    mx.get(a, Index.mask(mx.array(new int[2]))); // dtype: a mask of bool
    mx.get(a, Index.mask(mx.array(new boolean[3]))); // shape: a mask of shape [2] at axis 0
    mx.get(a, Index.array(0, 1), Index.array(0, 1, 2)); // shape: broadcasts with [2]
    mx.set(a, mx.array(new float[3]), Index.at(0)); // shape: broadcasts to the chosen shape [3, 4]
  }

  static void fineSet(MX mx) {
    NDArray a = mx.array(new float[24], Shape.of(2, 3, 4));
    mx.set(a, mx.array(new float[3], Shape.of(1, 1, 3, 1)), Index.at(-2));
    mx.set(a, 1, Index.mask(mx.array(new boolean[6], Shape.of(2, 3))));
  }

  /** What a constructor gives a final field is known in the methods. */
  static final class Layer {
    private final NDArray weight;
    private final NDArray either;
    private NDArray replaced;

    Layer(MX mx) {
      weight = mx.array(new float[6], Shape.of(2, 3));
      this.either = mx.array(new float[2]);
      replaced = weight;
    }

    Layer(MX mx, NDArray given) {
      this.weight = mx.array(new float[6], Shape.of(2, 3));
      either = given;
      replaced = given;
    }

    void misuse() {
      weight.item(); // shape: float32[2, 3]
    }

    void use() {
      either.item();
      replaced.item();
    }
  }

  static void wrongFinalField(MX mx) {
    new Layer(mx).misuse();
  }

  static void fineOtherFields(MX mx) {
    new Layer(mx, mx.array(new float[1])).use();
  }

  static void wrongInLambdasAndClasses(MX mx) {
    NDArray a = mx.array(new float[2]);
    Runnable lambda = () -> a.item(); // shape: float32[2]
    List.of(a).forEach(each -> each.item()); // shape: float32[2]
    new Object() {
      final double field = a.item(); // shape: float32[2]

      double method() {
        return a.item(); // shape: float32[2]
      }
    };
  }

  @SuppressWarnings("typedmx")
  static void wrongButSuppressed(MX mx) {
    mx.array(new float[2]).item();
  }

  static void wrongButPartlySuppressed(MX mx) {
    @SuppressWarnings({"unused", "typedmx:shape"})
    double first = mx.array(new float[2]).item();
    @SuppressWarnings("typedmx:dtype")
    double second = mx.array(new float[2]).item(); // shape: item
  }

  @SuppressWarnings("typedmx")
  static final class Suppressed {
    static final class Inner {
      double use(MX mx) {
        return mx.array(new float[2]).item();
      }
    }
  }
}
