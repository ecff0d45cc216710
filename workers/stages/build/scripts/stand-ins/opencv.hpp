// Stands in for the part of OpenCV that loads, holds and shows an image. It has no filters, since a program may check
// its kernel against one, and ours could differ from OpenCV's.
#pragma once
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "made-up-image.h"

typedef unsigned char uchar;
typedef int64_t int64;

#define CV_MAKETYPE(depth, channels) ((depth) + 8 * ((channels) - 1))
#define CV_8UC(channels) CV_MAKETYPE(CV_8U, channels)
enum { CV_8U = 0, CV_16U = 2, CV_32S = 4, CV_32F = 5, CV_64F = 6 };
enum { CV_8UC1 = 0, CV_8UC3 = 16, CV_8UC4 = 24, CV_16UC1 = 2, CV_32SC1 = 4, CV_32FC1 = 5, CV_32FC3 = 21, CV_64FC1 = 6 };
enum { CV_LOAD_IMAGE_GRAYSCALE = 0, CV_LOAD_IMAGE_COLOR = 1, CV_BGR2GRAY = 6, CV_RGB2GRAY = 7 };

namespace cv {

using String = std::string;
enum { IMREAD_UNCHANGED = -1, IMREAD_GRAYSCALE, IMREAD_COLOR };
enum { WINDOW_NORMAL, WINDOW_AUTOSIZE };
// The lower four bits are the number of channels that result.
enum { COLOR_BGR2GRAY = 0x11, COLOR_RGB2GRAY = 0x21, COLOR_BGR2RGB = 0x13, COLOR_RGB2BGR = 0x23, COLOR_GRAY2BGR = 0x33 };
enum { COLOR_RGBA2BGR = 0x43, COLOR_BGRA2BGR = 0x53, COLOR_BGR2RGBA = 0x14, COLOR_BGR2BGRA = 0x24 };

struct Size {
  int width, height;
  Size(int width = 0, int height = 0) : width(width), height(height) {}
};

struct Scalar {
  double value;
  Scalar(double value = 0, double = 0, double = 0, double = 0) : value(value) {}
};

struct Vec3b {
  uchar val[3];
  Vec3b(uchar blue = 0, uchar green = 0, uchar red = 0) : val{blue, green, red} {}
  uchar& operator[](int channel) { return val[channel]; }
  uchar operator[](int channel) const { return val[channel]; }
};

class Mat {
 public:
  int rows = 0, cols = 0;
  size_t step = 0;
  uchar* data = nullptr;

  Mat() = default;
  Mat(int rows, int cols, int type) { create(rows, cols, type); }
  Mat(int rows, int cols, int type, const Scalar& fill) : Mat(rows, cols, type) {
    for (size_t i = 0; i < values(); i++) store(i, fill.value);
  }
  Mat(int rows, int cols, int type, void* pixels) : rows(rows), cols(cols), data((uchar*)pixels), kind(type) { step = cols * elemSize(); }
  Mat(Size size, int type) : Mat(size.height, size.width, type) {}
  Mat(Size size, int type, const Scalar& fill) : Mat(size.height, size.width, type, fill) {}
  Mat(Size size, int type, void* pixels) : Mat(size.height, size.width, type, pixels) {}
  static Mat zeros(int rows, int cols, int type) { return Mat(rows, cols, type); }
  static Mat zeros(Size size, int type) { return Mat(size, type); }

  void create(int height, int width, int type) {
    rows = height;
    cols = width;
    kind = type;
    step = cols * elemSize();
    owned = std::make_shared<std::vector<uchar>>(rows * step);
    data = owned->data();
  }
  void create(Size size, int type) { create(size.height, size.width, type); }
  void release() { *this = Mat(); }

  int type() const { return kind; }
  int depth() const { return kind % 8; }
  int channels() const { return kind / 8 + 1; }
  size_t elemSize() const { return channels() * (depth() == CV_8U ? 1 : depth() == CV_16U ? 2 : depth() == CV_64F ? 8 : 4); }
  size_t total() const { return size_t(rows) * cols; }
  Size size() const { return Size(cols, rows); }
  bool empty() const { return !data; }
  bool isContinuous() const { return true; }

  template <class T = uchar>
  T* ptr(int row = 0) const { return (T*)(data + row * step); }
  template <class T>
  T& at(int row, int column) const { return ptr<T>(row)[column]; }

  // `pick` gives the channel of this image that each of the new one's channels takes.
  template <class Pick>
  Mat mapped(int type, double scale, double shift, Pick pick) const {
    Mat result(rows, cols, type);
    int count = result.channels();
    for (size_t i = 0; i < result.values(); i++) result.store(i, scale * load(i / count * channels() + pick(i % count)) + shift);
    return result;
  }
  void convertTo(Mat& result, int type, double scale = 1, double shift = 0) const {
    result = mapped(CV_MAKETYPE(type % 8, channels()), scale, shift, [](int channel) { return channel; });
  }
  void copyTo(Mat& copy) const { convertTo(copy, kind); }
  Mat clone() const {
    Mat copy;
    copyTo(copy);
    return copy;
  }

 private:
  int kind = CV_8UC1;
  std::shared_ptr<std::vector<uchar>> owned;

  size_t values() const { return total() * channels(); }
  double load(size_t i) const {
    if (depth() == CV_32F) return ptr<float>()[i];
    if (depth() == CV_64F) return ptr<double>()[i];
    if (depth() == CV_16U) return ptr<uint16_t>()[i];
    return depth() == CV_32S ? ptr<int>()[i] : data[i];
  }
  void store(size_t i, double value) {
    if (depth() == CV_32F) ptr<float>()[i] = value;
    else if (depth() == CV_64F) ptr<double>()[i] = value;
    else if (depth() == CV_32S) ptr<int>()[i] = std::lround(value);
    else if (depth() == CV_16U) ptr<uint16_t>()[i] = std::lround(std::min(std::max(value, 0.0), 65535.0));
    else data[i] = std::lround(std::min(std::max(value, 0.0), 255.0));
  }
};

inline Mat imread(const String&, int mode = IMREAD_COLOR) {
  int channels = mode == IMREAD_GRAYSCALE ? 1 : 3;
  std::unique_ptr<uchar, void (*)(void*)> pixels(warpgradeMakeUpImage(channels), free);
  return Mat(warpgradeImageSide, warpgradeImageSide, CV_8UC(channels), pixels.get()).clone();
}

// The image is made up, so only the number of channels has to be right.
inline void cvtColor(const Mat& image, Mat& result, int code) {
  int channels = code == CV_BGR2GRAY || code == CV_RGB2GRAY ? 1 : code & 0xf;
  result = image.mapped(CV_MAKETYPE(image.depth(), channels), 1, 0, [&](int channel) { return channel % image.channels(); });
}

inline bool imwrite(const String&, const Mat&) { return true; }
inline void imshow(const String&, const Mat&) {}
inline void namedWindow(const String&, int = WINDOW_AUTOSIZE) {}
inline void destroyAllWindows() {}
// The escape key, which is what a loop that shows images waits for.
inline int waitKey(int = 0) { return 27; }
inline int64 getTickCount() { return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count(); }
inline double getTickFrequency() { return 1e9; }

}  // namespace cv
