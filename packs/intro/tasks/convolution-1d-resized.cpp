// With `grows` at -1, the mask always lies inside the input, which the host may have padded. With 1, any overlap counts.
void reference() {
  for (long i : each(out.length)) {
    long first = grows > 0 ? i - (width - 1) : i;
    double sum = 0;
    for (long j = 0; j < width; j++) {
      if (first + j >= 0 && first + j < n) sum += in[first + j] * mask[flipped ? width - 1 - j : j];
    }
    out[i] = sum;
  }
}
