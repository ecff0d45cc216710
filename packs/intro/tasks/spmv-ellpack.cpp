// Every row is padded to the same number of values.
void reference() {
  for (long row : each(rows)) {
    double sum = 0;
    for (long slot = 0; slot < slots; slot++) {
      long at = order == by_rows ? row * slots + slot : slot * rows + row;
      sum += values[at] * x[column_indices[at]];
    }
    y[row] = sum;
  }
}
