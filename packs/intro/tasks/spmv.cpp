// Compressed sparse rows.
void reference() {
  for (long row : each(rows)) {
    double sum = 0;
    for (long at = row_starts[row]; at < row_starts[row + 1]; at++) sum += values[at] * x[column_indices[at]];
    y[row] = sum;
  }
}
