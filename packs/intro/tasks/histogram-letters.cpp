// Each bin counts the same number of lower-case letters, apart from the last.
void reference() {
  long lettersInBin = (26 + bins - 1) / bins;
  for (long i = 0; i < n; i++) counts[(data[i] - 'a') / lettersInBin] += 1;
}
