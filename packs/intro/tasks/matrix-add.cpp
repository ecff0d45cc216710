void reference() {
  for (long i : each(rows * columns)) c[i] = a[i] + b[i];
}
