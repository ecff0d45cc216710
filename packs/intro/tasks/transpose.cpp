void reference() {
  for (long column : each(columns)) {
    for (long row : each(rows)) out[column * rows + row] = in[row * columns + column];
  }
}
