/** The layers of the training kit. */
class LayersCases {
  @Shaped("float32[2, 4, 9, 8]")
  static NDArray maps(MX mx) {
    return mx.np().ones(Shape.of(2, 4, 9, 8));
  }

  static boolean yes() {
    return true;
  }

  static NDArray scores(MX mx, @Shaped("float32[batch, 1, 8, 8]") NDArray images) {
    Nn nn = mx.nn();
    Layer net = nn.sequence(nn.conv2d(1, 16, 3), nn.batchNorm(16), nn.relu(), nn.flatten(), nn.dropout(0.1), nn.dense(16 * 8 * 8, 10));
    return net.forward(mx, images); // shape: the dense of line # needs samples of 1024 elements, not 576, but its input is float32[batch, 576] (from flatten on line #)
  }

  static NDArray wrongWidthAfterAConvolution(MX mx) {
    return scores(mx, mx.np().ones(Shape.of(2, 1, 8, 8)));
  }

  static void wrongInputs(MX mx) {
    Nn nn = mx.nn();
    NDArray x = maps(mx);
    nn.conv2d(3, 8, 3).forward(mx, x); // shape: needs 3 on axis 1
    nn.conv1d(4, 8, 3).forward(mx, x); // shape: needs 3 axes
    nn.conv2d(4, 8, 5, o -> o.dilation(2)).forward(mx, x); // shape: at least 9 on axis 3
    nn.maxPool2d(9).freeze().forward(mx, x); // shape: at least 9 on axis 3
    nn.batchNorm(9).forward(mx, x); // shape: 9 on axis 1
    nn.layerNorm(4).forward(mx, x); // shape: 4 on axis -1
    nn.groupNorm(2, 8).forward(mx, x); // shape: 8 on axis 1
    nn.instanceNorm(4, o -> o.axis(7)).forward(mx, x); // shape: 4 on axis 7
    nn.prelu(2).forward(mx, x); // shape: 2 on axis 1
    nn.lstm(8, 2).run(mx, x); // shape: 3 axes
    nn.dense(288, 2).forward(mx, mx.np().ravel(x)); // shape: at least 2 axes
    nn.residual(nn.conv2d(4, 4, 3)).forward(mx, x); // shape: shortcut, [2, 4, 9, 8], but its body's output is float32[2, 4, 7, 6]
    nn.withDtype(DType.FLOAT64).dense(288, 2).forward(mx, x); // dtype: made for, float64
    nn.silu().forward(mx, mx.array(new int[] {1})); // dtype: floating-point data
    nn.sequence(List.of(nn.globalAvgPool(), nn.dense(8, 2))).toModel(mx, x); // shape: not 4
    nn.sequence((m, a) -> a, nn.dense(288, 3), nn.dense(2, 1)).forward(mx, x); // shape: float32[?, 3]
  }

  static void haveShapes(String expected, NDArray... arrays) {
    String actual = Arrays.stream(arrays).map(NDArray::shape).toList().toString();
    if (!actual.equals(expected)) {
      throw new AssertionError(actual);
    }
  }

  /** The library gives the shapes that the messages show. */
  static void wrongOnlyAtTheEnd(MX mx) {
    Nn nn = mx.nn().withInitializer(Initializer.xavier());
    NDArray x = maps(mx);
    NDArray ids = mx.array(new int[][] {{0, 1, 2}});
    NDArray a = nn.conv(4, 6, Shape.of(3, 2), o -> o.stride(2, 3).padding(1).dilation(2, 1)).forward(mx, x);
    NDArray b = nn.conv2dTranspose(4, 2, 3, o -> o.stride(2).padding(1).outputPadding(1, 0)).forward(mx, x);
    NDArray c = nn.sequence(nn.maxPool2d(2, o -> o.ceilMode(true)), nn.avgPool2d(2, o -> o.stride(1))).forward(mx, x);
    NDArray d = nn.residual(nn.conv2d(4, 5, 1)).withShortcut(nn.conv2d(4, 5, 1)).forward(mx, x);
    NDArray e = nn.sequence(nn.embedding(3, 4), nn.multiHeadAttention(4, 2), nn.dense(4, 5, o -> o.flatten(false).activation(nn.gelu()))).forward(mx, ids);
    NDArray f = nn.gru(5, 3, o -> o.bidirectional(true)).run(mx, e).output();
    haveShapes("[(2, 6, 4, 3), (2, 2, 18, 15), (2, 4, 4, 3), (2, 5, 9, 8), (1, 3, 5), (1, 3, 6)]", a, b, c, d, e, f);
    a.item(); // shape: float32[2, 6, 4, 3]
    b.item(); // shape: float32[2, 2, 18, 15]
    c.item(); // shape: float32[2, 4, 4, 3]
    d.item(); // shape: float32[2, 5, 9, 8]
    e.item(); // shape: float32[1, 3, 5]
    f.item(); // shape: float32[1, 3, 6]
  }

  static NDArray wrongOwnerOfAnOutput(MX mx) {
    Layer net = mx.nn().relu();
    try (MX step = mx.child()) {
      return net.forward(step, maps(mx)); // scope: step
    }
  }

  static void wrongScopeInARecording(MX mx) {
    Layer net = mx.nn().dense(288, 2);
    NDArray x = maps(mx);
    try (MX tape = mx.recording()) {
      net.forward(mx, x); // scope: outer scope
    }
  }

  static void wrongTargets(MX mx) {
    NDArray scores = mx.nn().dense(288, 1).forward(mx, maps(mx));
    NDArray two = mx.array(new int[] {0, 0});
    NDArray three = mx.array(new int[] {0, 0, 0});
    Losses.l2(mx, scores, two); // shape: l2 needs targets of shape [2, 1]
    Losses.binaryCrossEntropy(mx, scores, two, o -> o.fromProbabilities(false)); // shape: nothing is broadcast
    Losses.crossEntropy(mx, scores, three, o -> o.smoothing(0.1)); // shape: labels of shape [2]
    Metrics.accuracy(mx, scores, three); // shape: labels of shape [2]
    Metrics.rmse(mx, scores, two); // shape: targets of shape [2, 1]
    Losses.l1(mx, two, two).expect("[1]"); // shape: float32[]
    try (MX tape = mx.recording()) {
      Losses.l1(mx, two, two); // scope: outer scope
    }
  }

  static void fineTargets(MX mx) {
    NDArray x = maps(mx);
    NDArray classes = mx.np().zeros(Shape.of(2, 9, 8));
    Losses.crossEntropy(mx, x, classes, o -> o.axis(1).reduction(LossOptions.Reduction.NONE)).expect("[2, 9, 8]");
    Losses.crossEntropy(mx, x, x).expect("float32[]");
    Losses.huber(mx, mx.np().cast(x, DType.FLOAT64), x, 2).expect("float64[]");
    Metrics.accuracy(mx, classes, classes);
    try (MX tape = mx.recording()) {
      Metrics.topK(mx, x, tape.np().zeros(Shape.of(2, 4, 9)), 2);
    }
  }

  static void wrongWeightsOfShortForms(MX mx) {
    NDArray x = maps(mx);
    NDArray a = mx.npx().convolution(x, mx.np().ones(Shape.of(6, 4, 3, 2)));
    NDArray b = mx.npx().deconvolution(x, mx.np().ones(Shape.of(4, 3, 2, 2)), o -> o.numGroup(2));
    NDArray c = mx.npx().fullyConnected(x, mx.np().ones(Shape.of(5, 288)));
    NDArray d = mx.npx().embedding(x, mx.np().ones(Shape.of(5, 3)));
    haveShapes("[(2, 6, 7, 7), (2, 6, 10, 9), (2, 5), (2, 4, 9, 8, 3)]", a, b, c, d);
    mx.npx().convolution(x, mx.np().ones(Shape.of(6, 3, 3, 3))); // shape: for the 4 channels
    mx.npx().fullyConnected(x, mx.np().ones(Shape.of(5, 8))); // shape: weight[1] = 288
    a.item(); // shape: float32[2, 6, 7, 7]
    b.item(); // shape: float32[2, 6, 10, 9]
    c.item(); // shape: float32[2, 5]
    d.item(); // shape: float32[2, 4, 9, 8, 3]
  }

  static void fineWithWhatIsNotKnown(MX mx) {
    Nn nn = mx.nn();
    NDArray x = maps(mx);
    Layer halve = (m, a) -> m.get(a, Index.all(), Index.range(0, 2));
    nn.sequence(halve, nn.dense(144, 2)).forward(mx, x);
    nn.sequence(nn.conv2d(4, 4, 1, o -> o.activation(halve)), nn.dense(144, 2)).forward(mx, x);
    nn.sequence(nn.conv2d(4, 4, 3, o -> { if (yes()) o.padding(1); }), nn.dense(288, 2)).forward(mx, x);
    nn.sequence(yes() ? nn.relu() : nn.maxPool2d(2), nn.dense(288, 2)).forward(mx, x);
    nn.sequence(nn.dense(8, 3, o -> o.flatten(!yes())), nn.dense(108, 2)).forward(mx, x);
    Layer[] changed = {nn.maxPool2d(2), nn.dense(288, 2)};
    changed[0] = nn.relu();
    nn.sequence(changed).forward(mx, x);
    List<Layer> grown = new ArrayList<>(List.of(nn.conv2d(4, 1, 1)));
    grown.add(nn.dense(72, 1));
    nn.sequence(grown).forward(mx, x).expect("[2, 1]");
    long[] stride = {2};
    stride[0] = 1;
    nn.sequence(nn.conv2d(4, 4, 1, o -> o.stride(stride)), nn.dense(288, 2)).forward(mx, x);
  }

  static void fineWhenBuiltInALoop(MX mx) {
    Nn nn = mx.nn();
    Layer net = nn.relu();
    for (int i = 0; i < 3; i++) {
      net = nn.sequence(net, nn.maxPool2d(2));
    }
    nn.sequence(net, nn.dense(4, 1)).forward(mx, maps(mx));
  }

  static NDArray fineWhenALayerOfOnesOwnReturnsItsInput(MX mx) {
    Layer same = (m, a) -> a;
    NDArray x = maps(mx);
    try (MX step = mx.child()) {
      return same.forward(step, x);
    }
  }
}
