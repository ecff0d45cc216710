// Each bin counts a range of values.
long binOf(long value) {
  if (binning == letters) return value >= 'a' && value <= 'z' ? (value - 'a') / ((26 + bins - 1) / bins) : -1;
  if (binning == in_proportion) return value * bins / limit;
  return min(value / ((limit + bins - 1) / bins), bins - 1);
}

void reference() {
  for (long i = 0; i < n; i++) {
    long bin = binOf(data[i]);
    if (bin >= 0) counts[bin] += 1;
  }
}
