// Each value is the index of its own bin.
void reference() {
  for (long i = 0; i < n; i++) counts[data[i]] += 1;
}
