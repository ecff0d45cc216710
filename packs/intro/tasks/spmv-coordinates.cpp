// A row and a column for each value.
void reference() {
  for (long at = 0; at < nonzeros; at++) y[row_indices[at]] += values[at] * x[column_indices[at]];
}
