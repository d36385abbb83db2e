/** Branches, loops and handlers keep what they agree on, and code that cannot run is left alone. */
class BranchesCases {
  static final boolean DEBUG = false;

  enum Kind {
    ONE,
    TWO
  }

  private static boolean yes() {
    return System.nanoTime() != 0;
  }

  private static NDArray floats(MX mx, int count) {
    return mx.array(new float[count]);
  }

  static void wrongOnBothSides(MX mx) {
    NDArray a;
    if (yes()) {
      a = mx.array(new float[2], Shape.of(1, 2));
    } else {
      a = mx.array(new int[4], Shape.of(2, 2));
    }
    a.item(); // shape: is [?, 2]
    (yes() ? mx.array(new int[2]) : mx.array(new int[2])).item(); // shape: int32[2]
    NDArray b =
        switch ((int) System.nanoTime()) {
          case 1 -> mx.array(new int[3]);
          case 2 -> throw new AssertionError();
          default -> {
            yield mx.array(new int[3]);
          }
        };
    b.item(); // shape: int32[3]
  }

  static void fineOnOneSide(MX mx) {
    NDArray a = mx.array(new float[2]);
    if (yes()) {
      a = mx.array(new float[1]);
    }
    a.item();
    NDArray b = mx.array(new float[2]);
    if (yes() && (b = a) != null) {
      b.item();
    }
    NDArray c = mx.array(new float[2]);
    switch (yes() ? 1 : 2) {
      case 1:
        c = a;
      case 2:
        c.item();
        break;
      default:
    }
    c.item();
    NDArray d = mx.array(new float[2]);
    block:
    {
      d = a;
      if (yes()) {
        break block;
      }
      d = mx.array(new float[2]);
    }
    d.item();
  }

  static void fineUnreachable(MX mx) {
    NDArray a = mx.array(new float[2]);
    int rank = a.shape().ndim();
    if (DEBUG) {
      a.item();
    }
    if (rank == 0 || !a.dtype().isFloatingPoint() || a.dtype() == DType.INT32) {
      a.item();
    }
    boolean unused = a.shape().size() == 1 && a.item() > 0;
    double first = rank > 0 ? 0 : a.item();
    for (int i = 1; i < rank; i++) {
      a.item();
    }
    for (NDArray none : List.<NDArray>of()) {
      a.item();
    }
    Kind kind = Kind.TWO;
    switch (kind) {
      case ONE -> a.item();
      case TWO -> {}
      default -> a.item();
    }
    String mode = "tr" + "ain";
    switch (mode) {
      case "test":
        a.item();
      default:
    }
    NDArray none = null;
    if (none != null) {
      a.item();
    }
    if (rank == 1) {
      return;
    }
    a.item();
  }

  static void fineUnderTestsThatAreNotFollowed(MX mx) {
    NDArray a = mx.array(new float[2]);
    if (isSingle(a)) {
      a.item();
    }
    if (a.shape().equals(Shape.of(1))) {
      a.item();
    }
    boolean single = Arrays.equals(a.shape().toArray(), new long[] {1});
    if (yes() && single) {
      a.item();
    }
    if (a.shape().toString().length() < 3) {
      a.item();
    }
    if (Math.abs(a.shape().get(0)) == 1 || Long.signum(a.shape().size() - 1) == 0) {
      a.item();
    }
    String mode = "train";
    if (mode.equals("test")) {
      a.item();
    }
    if (!isSingle(a)) {
      return;
    }
    a.item();
  }

  static void wrongAfterSuchATest(MX mx) {
    NDArray a = mx.array(new float[2]);
    if (isSingle(a)) {
      System.out.println();
    }
    a.item(); // shape: item
  }

  private static boolean isSingle(NDArray a) {
    return a.shape().size() == 1;
  }

  static void wrongInAndAfterLoops(MX mx) {
    NDArray a = mx.array(new float[2]);
    for (int epoch = 0; epoch < 2; epoch++) {
      while (yes()) {
        a = mx.get(a, Index.all());
        if (!yes()) {
          continue;
        }
        a.item(); // shape: float32[2]
      }
    }
    a.item(); // shape: float32[2]
  }

  static void wrongInTheSecondPass(MX mx) {
    NDArray a = mx.array(new float[2]);
    for (int i = 0; i < 3; i++) {
      a = mx.get(a, Index.at(0)); // shape: a is float32[]
    }
  }

  static void wrongInTheFirstPass(MX mx) {
    NDArray a = mx.array(new float[2]);
    while (yes()) {
      a.item(); // shape: float32[2]
      a = floats(mx, 1);
    }
  }

  static void fineLoops(MX mx) {
    NDArray a = mx.array(new float[2]);
    for (int i = 0; i < 1; i++) {
      a = mx.get(a, Index.at(0));
    }
    a.item();
    NDArray b = mx.array(new float[2]);
    List<Object> seen = new ArrayList<>();
    while (seen.size() < 2) {
      if (!seen.isEmpty()) {
        b.item();
      }
      b = a;
      seen.add("");
    }
    NDArray c = mx.array(new float[4]);
    while (c.shape().get(0) > 1) {
      c = mx.get(c, Index.from(1));
    }
    c.item();
    int size = 8;
    do {
      size /= 2;
    } while (size > 1);
    mx.array(new float[size]).item();
    NDArray d = mx.array(new float[2]);
    outer:
    for (int i = 0; i < 2; i++) {
      if (i == 1) {
        d.item();
      }
      for (int j : new int[] {1, 2}) {
        d = a;
        if (yes()) {
          continue outer;
        }
      }
      d = mx.array(new float[2]);
    }
  }

  static void fineLongChainOfAssignments(MX mx) {
    NDArray a = mx.array(new float[2]);
    NDArray b = a, c = a, d = a, e = a, f = a, g = a;
    for (int i = 0; i < 7; i++) {
      a = b;
      b = c;
      c = d;
      d = e;
      e = f;
      f = g;
      g = mx.array(new float[1]);
    }
    a.item();
  }

  static void fineHandlers(MX mx) {
    NDArray a = mx.array(new float[2]);
    try {
      a = mx.array(new float[1]);
      Integer.parseInt("");
      a = mx.array(new float[2]);
    } catch (NumberFormatException e) {
      a.item();
    } finally {
      a.item();
    }
    NDArray b = mx.array(new float[2]);
    while (true) {
      try {
        break;
      } finally {
        b = mx.array(new float[1]);
      }
    }
    b.item();
  }

  static void wrongAroundHandlers(MX mx) {
    NDArray a = mx.array(new float[2]);
    try {
      a = mx.array(new float[2]);
      java.nio.file.Files.size(java.nio.file.Path.of("."));
      a.item(); // shape: item
    } catch (java.io.IOException e) {
      a.item(); // shape: item
    } finally {
      a.item(); // shape: item
    }
    try {
      a.item(); // shape: item
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  static void fineExpectedFailures(MX mx) {
    NDArray a = mx.array(new float[2]);
    try {
      a.item();
    } catch (MXNetException | IllegalStateException expected) {
      a.shape();
    }
    try {
      List.of(1).forEach(i -> a.item());
    } catch (Exception expected) {
      a.shape();
    }
    org.junit.jupiter.api.Assertions.assertThrows(IllegalStateException.class, () -> a.item());
  }
}
