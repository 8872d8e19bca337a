// What the camera sees: a ball that rolls across a patterned wall, while the view pans.
#pragma once

#include <cstdlib>

#include "firmware/workloads/video/picture.h"

namespace workload {

inline constexpr Point Pan{3, 1};  // In half samples per frame.

// One sample of a block of a macroblock.
inline int footage(const Format& format, int frame, Point corner, int block, int row, int column) {
  const bool luma = block < LumaBlocks;
  const int x = corner.x + (luma ? (block % 2 * BlockSide) + column : 2 * column);
  const int y = corner.y + (luma ? (block / 2 * BlockSide) + row : 2 * row);
  const auto wave = [](int phase) { return std::abs((phase & 255) - 128); };

  const int across = x - (format.width() / 3) - (2 * frame);
  const int down = y - (format.height() / 2);
  const int radius = format.height() / 4;
  if ((across * across) + (down * down) < radius * radius) {
    return luma ? 120 + wave((across + down) * 9) : 60 + ((block - LumaBlocks) * 130);
  }
  const int u = (2 * x) + (Pan.x * frame);
  const int v = (2 * y) + (Pan.y * frame);
  if (luma) return 30 + (wave(u * 4) / 2) + (wave((v * 5) + u) / 2);
  return 96 + (wave(block == LumaBlocks ? u : v) / 2);
}

}  // namespace workload
