void reference() {
  double sum = 0;
  for (long i = 0; i < n; i++) {
    out[i] = kind == inclusive ? sum + in[i] : sum;
    sum += in[i];
  }
}
