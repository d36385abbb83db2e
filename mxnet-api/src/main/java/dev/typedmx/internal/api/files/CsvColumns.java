package dev.typedmx.internal.api.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which of a CSV file's cells are wanted.
 *
 * @param dataNames the data's columns; null for all but the label's
 * @param labelWidth 0 if the file has no label
 * @param labelName the label's first column; null to go by {@code labelIndex}
 * @param labelIndex its position, where -1 is the last
 */
public record CsvColumns(
    int dataWidth,
    @Nullable List<String> dataNames,
    int labelWidth,
    @Nullable String labelName,
    int labelIndex) {

  /** How many cells a row has, which gives each element of the data, and where the label starts. */
  record Places(int cells, IntUnaryOperator data, int firstLabel) {}

  /** Refuses names that do not fill the data's shape. */
  public CsvColumns {
    if (dataNames != null && dataNames.size() != dataWidth) {
      throw new IllegalArgumentException(
          "columns has %s names, but dataShape has %s elements"
              .formatted(dataNames.size(), dataWidth));
    }
  }

  /** The names that a header must have. */
  List<String> names() {
    List<String> names = new ArrayList<>(dataNames == null ? List.of() : dataNames);
    if (labelName != null) {
      names.add(labelName);
    }
    return names;
  }

  /** The places in a file that has only the wanted cells. */
  Places byPosition() {
    int cells = Math.addExact(dataWidth, labelWidth);
    return aroundLabel(cells, firstLabel(labelIndex, cells));
  }

  Places under(CsvHeader header) throws IOException {
    int cells = header.width();
    int firstLabel = firstLabel(labelName == null ? labelIndex : header.columnOf(labelName), cells);
    if (dataNames == null) {
      if (cells - labelWidth != dataWidth) {
        throw header.fault(
            "the header has %s columns beside the label, but dataShape has %s elements. Choose some with the option columns"
                .formatted(cells - labelWidth, dataWidth));
      }
      return aroundLabel(cells, firstLabel);
    }
    int[] data = new int[dataWidth];
    for (int i = 0; i < dataWidth; i++) {
      data[i] = header.columnOf(dataNames.get(i));
    }
    return new Places(cells, i -> data[i], firstLabel);
  }

  private Places aroundLabel(int cells, int firstLabel) {
    return new Places(cells, i -> i < firstLabel ? i : i + labelWidth, firstLabel);
  }

  private int firstLabel(int column, int cells) {
    int first = column < 0 ? column + cells : column;
    if (first < 0 || first > cells - labelWidth) {
      throw new IllegalArgumentException(
          "labelColumn %s leaves no room for the label in a row of %s cells"
              .formatted(labelName == null ? column : InputFile.quote(labelName), cells));
    }
    return first;
  }
}
