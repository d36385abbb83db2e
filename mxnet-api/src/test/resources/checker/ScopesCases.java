/** Who owns an array, and when it is surely closed. */
class ScopesCases {
  static NDArray kept;

  private static boolean yes() {
    return System.nanoTime() != 0;
  }

  static void wrongAfterTheTry(MX mx) {
    NDArray y;
    try (MX step = mx.child()) {
      y = step.array(new float[1]);
    }
    y.item(); // scope: y (from array on line #) is used after the try on line # closed its scope, step. Let an outer scope adopt it.
    mx.np().add(y, 1); // scope: y
    mx.np().concatenate(List.of(y)); // scope: an array
    mx.np().negative(mx.array(new float[1]), o -> o.out(y)); // scope: an array
    System.out.println(y); // scope: y
    String text = "" + y; // scope: y
    mx.adopt(y); // scope: y
  }

  static void wrongAfterALoop(MX mx) {
    NDArray last = null;
    for (int i = 0; i < 2; i++) {
      try (MX step = mx.child()) {
        last = step.array(new float[1]);
      }
    }
    last.item(); // scope: last
  }

  static void wrongInTheNextPass(MX mx) {
    NDArray state = mx.array(new float[1]);
    for (int i = 0; i < 2; i++) {
      try (MX step = mx.child()) {
        state = step.np().add(state, 1); // scope: state
      }
    }
  }

  static void fineRunningTotal(MX mx) {
    NDArray total = mx.array(new float[1]);
    for (int i = 0; i < 3; i++) {
      try (MX step = mx.child();
          NDArray previous = total) {
        total = mx.adopt(step.np().add(previous, 1.0));
      }
    }
    total.item();
  }

  static void fineClosingThePreviousOne(MX mx) {
    MX previousScope = null;
    NDArray previous = null;
    for (int i = 0; i < 3; i++) {
      MX scope = mx.child();
      NDArray current = scope.array(new float[1]);
      if (previous != null) {
        previous.close();
        previousScope.close();
      }
      current.item();
      previous = current;
      previousScope = scope;
    }
    previous.item();
  }

  static NDArray wrongFromALoopOfLayers(MX mx) {
    try (MX step = mx.child()) {
      NDArray x = step.array(new float[1]);
      while (!yes()) {
        x = step.npx().relu(x);
      }
      if (!yes()) {
        return mx.adopt(x);
      }
      return x; // scope: x
    }
  }

  static NDArray wrongFromAChildOfTheOwner(MX mx) {
    try (MX own = MX.open()) {
      return own.training().np().ones(Shape.of(1)).asReadOnly(); // scope: own
    }
  }

  static NDArray wrongAfterFinally(MX mx) {
    MX step = mx.child();
    try {
      return step.array(new float[1]); // scope: the close() on line #
    } finally {
      step.close();
    }
  }

  static Pair inAPair(MX mx, NDArray label) {
    try (MX step = mx.child()) {
      return new Pair(step.np().negative(label), label); // scope: from negative
    }
  }

  static Map<String, NDArray> loaded(java.nio.file.Path file) throws Exception {
    try (MX mx = MX.open()) {
      return mx.load(file); // scope: from load
    }
  }

  static void wrongClosedArray(MX mx) {
    NDArray a = mx.array(new float[1]);
    NDArray alias = a;
    alias.close();
    a.close();
    a.item(); // scope: a (from array on line #) is used after the close() on line # closed it
  }

  static void wrongClosedScope(MX mx) {
    MX step = mx.child();
    Np np = step.np();
    step.close();
    np.ones(Shape.of(1)); // scope: a scope is used after
  }

  static void fineAdoptions(MX mx) {
    NDArray a, b, c, d, e, f, g, h, i;
    try (MX step = mx.child()) {
      a = step.array(new float[1]);
      mx.adopt(a);
      b = step.array(new float[1]);
      keep(mx, b);
      c = step.array(new float[1]);
      List.of(c).forEach(mx::adopt);
      NDArray captured = step.array(new float[1]);
      Runnable later = () -> mx.adopt(captured);
      later.run();
      d = captured;
      e = step.array(new float[1]);
      f = step.array(new float[1]);
      mx.adopt(new Pair(e, yes() ? f : kept));
      g = step.array(new float[1]);
      kept = g;
      mx.adopt(kept);
      h = step.array(new float[1]);
      mx.adopt(h.asReadOnly());
      i = step.array(new float[1]);
      NDArray[] box = {null};
      box[0] = i;
      mx.adopt(box[0]);
    }
    mx.np().concatenate(List.of(a, b, c, d, e, f, g, h, i));
  }

  static void fineAdoptionsUnderOtherNames(MX mx) {
    NDArray a, b, c, d, e, f, g;
    try (MX step = mx.child()) {
      a = step.array(new float[1]);
      mx.adopt(step.np().negative(a, o -> o.out(a)));
      b = step.array(new float[1]);
      mx.adopt(step.nd().sgdUpdate(b, a, 0.1));
      c = step.array(new float[1]);
      Object any = c;
      if (any instanceof NDArray same) {
        mx.adopt(same);
      }
      d = step.array(new float[1]);
      for (NDArray each : new NDArray[] {d, a}) {
        mx.adopt(each);
      }
      NDArray captured = step.array(new float[1]);
      java.util.function.Supplier<NDArray> supplier = () -> captured;
      e = captured;
      mx.adopt(supplier.get());
      NDArray inner = step.array(new float[1]);
      f = inner;
      var holder =
          new Object() {
            final NDArray held = inner;
          };
      mx.adopt(holder.held);
      g = step.array(new float[1]);
      mx.adopt(step.np().positive(a, o -> into(o, g)));
    }
    mx.np().concatenate(List.of(a, b, c, d, e, f, g));
  }

  private static void into(NpDtypeOptions options, NDArray out) {
    options.out(out);
  }

  private static void keep(MX mx, NDArray a) {
    mx.adopt(a);
  }

  static NDArray fineResultsThatAreArguments(MX mx) {
    NDArray weight = mx.array(new float[1]);
    try (MX step = mx.child()) {
      NDArray same = step.np().negative(weight, o -> o.out(weight));
      return yes() ? step.nd().sgdUpdate(weight, step.array(new float[1]), 0.1) : same;
    }
  }

  static void fineClosedOnOnePath(MX mx) {
    NDArray a = mx.array(new float[1]);
    if (!yes()) {
      a.close();
    }
    a.asReadOnly().close();
    Runnable never = () -> a.close();
    try (NDArray perhaps = yes() ? null : a) {}
    a.item();
  }

  static void fineAskingWhetherItIsClosed(MX mx) {
    NDArray a;
    try (MX step = mx.child()) {
      a = step.array(new float[1]);
    }
    a.toString();
    Objects.hashCode(a);
    if (!a.isClosed()) {
      a.item();
    }
  }

  static void wrongThroughTheOuterScopes(MX mx) {
    NDArray a = mx.array(new float[2]);
    Np np = mx.np();
    try (MX step = mx.child();
        MX tape = step.recording(false)) {
      keep(tape, a);
      np.negative(a); // scope: negative is called on an outer scope
      step.get(a, Index.at(0)); // scope: get is called on an outer scope
    }
  }

  static void fineInsideARecording(MX mx) throws Exception {
    NDArray a = mx.array(new float[2]);
    MX sibling = mx.child();
    try (MX tape = mx.recording()) {
      mx.array(new float[1]);
      mx.adopt(tape.np().negative(a));
      tape.paused().np().negative(a);
      mx.paused().np().negative(a);
      sibling.np().negative(a);
      try (MX inner = tape.recording()) {
        tape.np().negative(a);
      }
      Thread other = new Thread(() -> mx.np().negative(a));
      other.start();
      other.join();
    }
    mx.np().negative(a);
    MX tape = mx.recording();
    finish(tape);
    mx.np().negative(a);
    try (MX early = mx.recording()) {
      early.close();
      mx.np().negative(a);
    }
  }

  private static void finish(MX tape) {
    tape.close();
  }
}
