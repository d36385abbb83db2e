/** Java's arrays of arrays. */
class NestedCases {
  static void wrongLiterals(MX mx) {
    mx.array(new float[][] {{1, 2}, {3, 4}}).item(); // shape: float32[2, 2]
    mx.array(new long[][][] {{{1}, {2}, {3}}}).item(); // shape: int64[1, 3, 1]
    mx.array(new int[][] {{1, 2}}, DType.UINT8).item(); // shape: uint8[1, 2]
    mx.array(new boolean[2][3][4]).item(); // shape: bool[2, 3, 4]
    mx.array(new double[0][3]).item(); // shape: float64[0, 0]
  }

  static void wrongVariable(MX mx) {
    double[][] rows = {{1, 2, 3}, {4, 5, 6}};
    rows[0][1] = 7;
    mx.array(rows).item(); // shape: float64[2, 3]
  }

  static void wrongRagged(MX mx) {
    mx.array(new float[][] {{1, 2}, {3}}); // shape: axis 1 has both 2 and 1
  }

  static void wrongNullRow(MX mx) {
    mx.array(new float[][] {{1, 2}, null}); // shape: one is null
  }

  static void wrongBoxes(MX mx) {
    mx.array(new Float[][] {{1f}}); // dtype: java.lang.Float[][]
  }

  static void wrongDepth(MX mx) {
    mx.toArray(mx.array(new float[3]), float[][].class); // shape: toArray needs 2 axes
  }

  static void fineOnceMended(MX mx) {
    float[][] rows = {{1}, {2, 3}};
    rows[0] = new float[2];
    mx.array(rows);
    float[][][] deep = {{{1, 2}}};
    deep[0][0] = new float[1];
    mx.array(deep).item();
    float[][] later = new float[1][];
    java.util.Arrays.fill(later, new float[1]);
    mx.array(later).item();
    Object[] hidden = new float[][] {{1}};
    mx.toArray(mx.array(hidden), int[][].class);
  }
}
