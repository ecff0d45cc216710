void reference() {
  for (long i : each(n)) y[i] += a * x[i];
}
