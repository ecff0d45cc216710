// Each bin counts a range of values.
long binOf(long value) {
  if (binning == in_proportion) return value * bins / limit;
  return min(value / ((limit + bins - 1) / bins), bins - 1);
}

void reference() {
  for (long i = 0; i < n; i++) counts[binOf(data[i])] += 1;
}
