// The weights of red, green and blue. Textbooks shorten those of the two television standards.
double grayOf(double red, double green, double blue) {
  if (weights == bt601) return 0.299 * red + 0.587 * green + 0.114 * blue;
  if (weights == bt709) return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  if (weights == bt709_rounded) return 0.21 * red + 0.72 * green + 0.07 * blue;
  if (weights == bt709_truncated) return 0.21 * red + 0.71 * green + 0.07 * blue;
  if (weights == bt601_rounded) return 0.3 * red + 0.59 * green + 0.11 * blue;
  return (red + green + blue) / 3;
}

double channelAt(long pixel, long channel) {
  long pixels = image.length / channels;
  return layout == planar ? image[channel * pixels + pixel] : image[pixel * channels + channel];
}

void reference() {
  long pixels = image.length / channels;
  long gray_channels = gray.length / pixels;
  long red = layout == bgr ? 2 : 0;
  for (long pixel : each(pixels)) {
    double value = grayOf(channelAt(pixel, red), channelAt(pixel, 1), channelAt(pixel, 2 - red));
    // The result may be written to each colour channel. A fourth channel holds the opacity, which may be anything.
    for (long channel = 0; channel < gray_channels; channel++) {
      gray[pixel * gray_channels + channel] = channel < 3 ? value : anything;
    }
  }
}
