void reference() {
  for (long row : each(rows)) {
    double sum = 0;
    for (long column = 0; column < columns; column++) {
      long at = order == by_rows ? row * columns + column : column * rows + row;
      sum += matrix[at] * x[column];
    }
    y[row] = sum;
  }
}
