package dev.typedmx.internal.api.guards;

import dev.typedmx.NDArray;

/** Checks the regions of ROIAlign, which keeps a table with an entry for each pixel of one. */
public final class Regions {
  private static final int COLUMNS = 5;

  private Regions() {}

  /** Whether each row that names an image has corners that the kernel can work with. */
  public static boolean areAlignable(NDArray regions, double scale, double aligned) {
    float[] rows = regions.toFloatArray();
    for (int at = 0; at + COLUMNS <= rows.length; at += COLUMNS) {
      float width = extent(rows[at + 1], rows[at + 3], (float) scale);
      float height = extent(rows[at + 2], rows[at + 4], (float) scale);
      boolean small = Math.max(1, Math.abs(width)) * Math.max(1, Math.abs(height)) <= 0x1p24;
      if (rows[at] > -1 && !(small && (aligned == 0 || (width > 0 && height > 0)))) {
        return false;
      }
    }
    return true;
  }

  /** It rounds as the kernel does, since a thin region can come out empty. */
  private static float extent(float start, float end, float scale) {
    return (end * scale - 0.5f) - (start * scale - 0.5f);
  }
}
