double elementAt(long i) {
  if (i >= 0 && i < n) return in[i];
  if (border == clamped) return in[i < 0 ? 0 : n - 1];
  return border == wrapped ? in[(i % n + n) % n] : 0;
}

void reference() {
  for (long i : each(n)) {
    long first = anchor == centred ? i - width / 2 : anchor == ahead ? i : i - (width - 1);
    double sum = 0;
    for (long j = 0; j < width; j++) sum += elementAt(first + j) * mask[flipped ? width - 1 - j : j];
    bool isInside = first >= 0 && first + width <= n;
    if (!isInside && border == frame_untouched) out[i] = untouched;
    else if (!isInside && border == frame_zero) out[i] = 0;
    else if (!isInside && border == frame_copied) out[i] = in[i];
    else out[i] = sum;
  }
}
