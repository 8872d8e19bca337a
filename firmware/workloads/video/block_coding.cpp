#include "firmware/workloads/video/block_coding.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "firmware/workloads/video/picture.h"

namespace workload {
namespace {

constexpr int Half = BlockSide / 2;
constexpr int LargestCoefficient = 2047;

// The orthonormal basis of the transform, times 2^12.
constexpr int basis(int frequency, int sample) {
  constexpr std::array Cosines = {2048, 2009, 1892, 1703, 1448, 1138, 784, 400, 0};
  int angle = frequency == 0 ? 4 : (2 * sample + 1) * frequency % 32;  // In sixteenths of pi.
  if (angle > 16) angle = 32 - angle;
  return angle > 8 ? -Cosines[16 - angle] : Cosines[angle];
}

// The two passes of a transform shed the basis's scale between them, the first keeping three bits.
constexpr int FirstShift = 9;
constexpr int SecondShift = 15;
constexpr int descale(int value, int shift) { return (value + (1 << (shift - 1))) >> shift; }

// Each pass transforms the rows and transposes. Even frequencies are symmetric about the middle of
// a row and odd ones antisymmetric, which halves the products.
Block forward_pass(const Block& in, int shift) {
  Block out;
  for (int row = 0; row < BlockSide; ++row) {
    const int* samples = &in[row * BlockSide];
#pragma GCC unroll 8
    for (int frequency = 0; frequency < BlockSide; ++frequency) {
      int sum = 0;
#pragma GCC unroll 4
      for (int i = 0; i < Half; ++i) {
        const int mirrored = samples[BlockSide - 1 - i];
        sum += basis(frequency, i) * (samples[i] + (frequency % 2 == 0 ? mirrored : -mirrored));
      }
      out[(frequency * BlockSide) + row] = descale(sum, shift);
    }
  }
  return out;
}

Block inverse_pass(const Block& in, int shift) {
  Block out;
  for (int row = 0; row < BlockSide; ++row) {
    const int* coefficients = &in[row * BlockSide];
#pragma GCC unroll 4
    for (int i = 0; i < Half; ++i) {
      int even = 0;
      int odd = 0;
#pragma GCC unroll 4
      for (int frequency = 0; frequency < BlockSide; frequency += 2) {
        even += basis(frequency, i) * coefficients[frequency];
        odd += basis(frequency + 1, i) * coefficients[frequency + 1];
      }
      out[(i * BlockSide) + row] = descale(even + odd, shift);
      out[((BlockSide - 1 - i) * BlockSide) + row] = descale(even - odd, shift);
    }
  }
  return out;
}

struct Frequency {
  int index;  // In a block.
  int step;   // Of its quantiser: coarser for finer detail.
};

constexpr auto Zigzag = [] {
  std::array<Frequency, BlockSamples> order{};
  int position = 0;
  for (int diagonal = 0; diagonal < 2 * BlockSide - 1; ++diagonal) {
    for (int i = 0; i <= diagonal; ++i) {
      const int row = diagonal % 2 == 0 ? diagonal - i : i;
      const int column = diagonal - row;
      if (row >= BlockSide || column >= BlockSide) continue;
      order[position++] = {(row * BlockSide) + column, 8 + (2 * diagonal)};
    }
  }
  return order;
}();

template <class Visit>
void for_samples(Visit visit) {
  for (int row = 0; row < BlockSide; ++row) {
#pragma GCC unroll 8
    for (int column = 0; column < BlockSide; ++column)
      visit(row, column, (row * BlockSide) + column);
  }
}

}  // namespace

Block predict(const Picture* reference, Point corner, int block, Point motion) {
  Block prediction;
  if (reference == nullptr) {
    prediction.fill(128);
    return prediction;
  }
  if (block >= LumaBlocks) motion = {motion.x / 2, motion.y / 2};
  Window from = reference->window(corner, block);
  from.samples = from[motion.y >> 1] + (motion.x >> 1);
  const int right = motion.x & 1;
  const int down = motion.y & 1;
  if (right + down == 0) {
    for_samples([&](int row, int column, int i) { prediction[i] = from[row][column]; });
  } else {
    for_samples([&](int row, int column, int i) {
      const auto pair = [&](int y) { return from[y][column] + from[y][column + right]; };
      prediction[i] = (pair(row) + pair(row + down) + 2) >> 2;
    });
  }
  return prediction;
}

Levels quantise(Window source, const Block& prediction) {
  Block residual;
  for_samples(
      [&](int row, int column, int i) { residual[i] = source[row][column] - prediction[i]; });
  const Block coefficients = forward_pass(forward_pass(residual, FirstShift), SecondShift);
  Levels levels;
  for (int position = 0; position < BlockSamples; ++position) {
    const auto [index, step] = Zigzag[position];
    // Rounding up only from three quarters spares the bits of many small levels.
    const int magnitude = std::abs(coefficients[index]) + (step >> 2);
    if (magnitude < step) continue;
    levels.terms[levels.count++] = {position,
                                    (coefficients[index] < 0 ? -magnitude : magnitude) / step};
  }
  return levels;
}

void reconstruct(Window target, const Block& prediction, const Levels& levels) {
  if (levels.count == 0) {
    for_samples([&](int row, int column, int i) { target[row][column] = prediction[i]; });
    return;
  }
  Block coefficients{};
  for (const auto [position, level] : std::span(levels.terms).first(levels.count)) {
    const auto [index, step] = Zigzag[position];
    coefficients[index] = std::clamp(level * step, -LargestCoefficient, LargestCoefficient);
  }
  const Block residual = inverse_pass(inverse_pass(coefficients, FirstShift), SecondShift);
  for_samples([&](int row, int column, int i) {
    target[row][column] = std::clamp(prediction[i] + residual[i], 0, 255);
  });
}

}  // namespace workload
