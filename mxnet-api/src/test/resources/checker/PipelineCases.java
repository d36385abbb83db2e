/** Items flow from a dataset, through transforms and a batchify function, into a loader. */
class PipelineCases {
  static void model(@Shaped("float32[batch, 3, 224, 224]") NDArray images) {
    images.expect("float32[batch, 3, 224, 224]");
  }

  @Shaped({"uint8[?, ?, 3]", "int32[]"})
  static Dataset<Pair> photos(MX mx) {
    NDArray pixels = mx.array(new int[3 * 48], Shape.of(3, 4, 4, 3), DType.UINT8);
    return Dataset.zip(mx.datasets().ndArray(pixels).build(), mx.datasets().ndArray(mx.array(new int[3])).build());
  }

  static void wrongSizeOfImages(MX mx) {
    Dataset<Pair> data =
        photos(mx).mapFirst((m, x) -> m.npx().image().toTensor(m.npx().image().resize(x, o -> o.size(256, 256))));
    Batchify<NDArray> stack = mx.batchify().stack().build();
    try (DataLoader<Pair> loader = mx.loader(data, Batchify.group(stack, stack)).batchSize(2).shuffle(1).build()) {
      for (Pair batch : loader) {
        model(batch.first()); // shape: model needs images to be float32[batch, 3, 224, 224], but it is float32[?, 3, 256, 256]
      }
    }
  }

  static void fineSizeOfImages(MX mx) {
    Dataset<Pair> data =
        photos(mx).mapFirst((m, x) -> m.npx().image().toTensor(m.npx().image().resize(x, o -> o.size(224, 224))));
    Batchify<NDArray> stack = mx.batchify().stack().build();
    try (DataLoader<Pair> loader = mx.loader(data, Batchify.group(stack, stack)).batchSize(2).build()) {
      loader.forEach(batch -> model(batch.first()));
    }
  }

  static void train(@Shaped({"[batch, 4]", "[batch]"}) DataLoader<Pair> loader) {}

  static void loaders(MX mx) {
    Batchify<NDArray> stack = mx.batchify().stack().build();
    train(mx.loader(photos(mx), Batchify.group(stack, stack)).batchSize(2).build()); // shape: first() of each item of loader
  }

  static void wrongWholeBatches(MX mx) {
    Dataset<NDArray> rows = mx.datasets().ndArray(mx.array(new float[3])).build();
    Batchify<NDArray> stack = mx.batchify().stack().build();
    mx.loader(rows, stack).batchSize(2).lastBatch(LastBatch.DISCARD).build().iterator().next().item(); // shape: float32[2]
  }

  static void fineLastBatch(MX mx) {
    Dataset<NDArray> rows = mx.datasets().ndArray(mx.array(new float[1])).build();
    Batchify<NDArray> stack = mx.batchify().stack().build();
    mx.loader(rows, stack).batchSize(2).build().iterator().next().item();
    DataLoaderBuilder<NDArray> builder = mx.loader(rows, stack).batchSize(2).lastBatch(LastBatch.DISCARD);
    builder.batchSize(1);
    builder.build().iterator().next().item();
  }

  static void wrongPadding(MX mx) {
    Dataset<NDArray> rows = Dataset.of(2, (m, i) -> m.array(new int[3]));
    var pad = mx.batchify().padWithLengths().roundTo(4).dtype(DType.FLOAT32).build();
    for (Pair batch : mx.loader(rows, pad).batchSize(2).lastBatch(LastBatch.ROLLOVER).build()) {
      batch.first().item(); // shape: float32[2, 4]
      batch.second().item(); // shape: int64[2]
    }
  }

  static void finePadding(MX mx) {
    Dataset<Pair> rows = Dataset.of(2, (m, i) -> new Pair(m.array(new int[3]), m.array(new float[2])));
    var both = Batchify.groupToTriple(mx.batchify().padWithLengths().roundTo(4).build(), mx.batchify().pad().build());
    for (Triple batch : mx.loader(rows, both).batchSize(2).lastBatch(LastBatch.DISCARD).build()) {
      batch.first().expect("int32[2, 4]");
      batch.second().expect("int64[2]");
      batch.third().expect("float32[2, 2]");
    }
  }

  static void wrongGroups(MX mx) {
    Dataset<NDArray> rows = mx.datasets().ndArray(mx.array(new float[6], Shape.of(2, 3))).build();
    Dataset<NDArray> cut = mx.datasets().lazyTransform(rows, (m, x) -> m.get(x, Index.to(2))).build();
    Dataset<Items> both = mx.datasets().group(List.of(rows, mx.datasets().indexed(cut, new long[] {1, 0}).build())).build();
    Batchify<NDArray> stack = mx.batchify().stack().build();
    for (Items batch : mx.loader(both, mx.batchify().group(List.of(stack, stack)).build()).batchSize(1).build()) {
      batch.get(1).item(); // shape: float32[1, 2]
    }
  }

  static NDArray wrongOwnerOfAPrediction(MX mx) {
    Map<String, NDArray> inputs = Map.of("data", mx.array(new float[1]));
    Model model = mx.trace(inputs, Map.of(), (m, arrays) -> List.of(m.np().negative(arrays.get("data"))));
    try (MX request = mx.child()) {
      return model.predict(request, inputs).get(0); // scope: from predict
    }
  }

  static void wrongScopeOfAForwardPass(MX mx) {
    Map<String, NDArray> inputs = Map.of("data", mx.array(new float[1]));
    Model model = mx.trace(inputs, Map.of(), (m, arrays) -> List.of(m.np().negative(arrays.get("data"))));
    try (MX tape = mx.recording()) {
      model.predict(mx, inputs);
      model.forward(mx, inputs); // scope: forward is called on an outer scope
    }
  }

  static void finePredictionInsideARecording(MX mx) {
    Map<String, NDArray> inputs = Map.of("data", mx.array(new float[1]));
    Model model = mx.trace(inputs, Map.of(), (m, arrays) -> List.of(m.np().negative(arrays.get("data"))));
    try (MX tape = mx.recording()) {
      model.predict(mx, inputs);
    }
  }
}
