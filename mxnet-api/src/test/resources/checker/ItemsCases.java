/** The part of the pipelines that both lines have. */
class ItemsCases {
  @Shaped({"uint8[8, 8, 3]", "int32[]"})
  static Dataset<Pair> photos() {
    return Dataset.of(3, (m, i) -> new Pair(m.array(new int[192], Shape.of(8, 8, 3), DType.UINT8), m.array(new int[1], Shape.of())));
  }

  @Shaped("[4]")
  static Dataset<NDArray> mislabelled() {
    return Dataset.of(3, (m, i) -> m.array(new float[5])); // shape: each item of its result to be [4], but it is float32[5]
  }

  @Shaped("[h, w]")
  static NDArray red(MX mx, @Shaped("[h, w, 3]") NDArray image) {
    return mx.get(image, Index.ellipsis(), Index.at(0));
  }

  static void wrongItems(MX mx) {
    photos().range(0, 2).get(mx, 0).first().item(); // shape: uint8[8, 8, 3] (from photos on line #)
    photos().mapFirst(ItemsCases::red).subset(0).get(mx, 0).first().item(); // shape: [8, 8]
    photos().mapFirst(ItemsCases::red).mapFirst(ItemsCases::red); // shape: red needs image to be [h, w, 3]
    photos().map((m, item) -> m.get(item.second(), Index.at(0))); // shape: int32[]
    for (Pair item : photos().items(mx)) {
      item.first().item(); // shape: uint8[8, 8, 3]
    }
  }

  static void fineItems(MX mx) {
    photos().mapFirst(ItemsCases::red).get(mx, 0).second().item();
    photos().map((m, item) -> m.np().sum(m.np().cast(item.first(), DType.FLOAT32))).get(mx, 0).item();
  }

  static NDArray wrongOwnerOfAnItem(MX mx) {
    try (MX step = mx.child()) {
      return photos().get(step, 0).first(); // scope: step
    }
  }

  static void wrongRowsOfATable(MX mx) throws Exception {
    java.nio.file.Path file = java.nio.file.Files.createTempFile("rows", ".csv");
    java.nio.file.Files.writeString(file, "1,2\n3,4\n");
    try (DataLoader<Pair> rows = mx.iterators().csv(file, Shape.of(2), 1).dtype(DType.FLOAT64).build()) {
      for (Pair batch : rows) {
        batch.first().item(); // shape: float64[?, 2] (from csv on line #)
      }
    } finally {
      java.nio.file.Files.delete(file);
    }
  }

  static void images(MX mx, byte[] file) throws Exception {
    mx.decodeImage(file).item(); // shape: uint8[?, ?, 3]
    mx.decodeImage(file, ImageColor.GRAYSCALE).item();
    ImageFolder folder = ImageFolder.open(java.nio.file.Path.of("photos"));
    folder.get(mx, 0).first().item(); // shape: uint8[?, ?, 3]
    folder.withColor(ImageColor.GRAYSCALE).range(0, 1).get(mx, 0).first().expect("[?, ?, 3]"); // shape: uint8[?, ?, 1]
  }
}
