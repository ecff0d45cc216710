void reference() {
  double best = data[0];
  for (long i = 1; i < n; i++) best = max(best, data[i]);
  largest[0] = best;
}
