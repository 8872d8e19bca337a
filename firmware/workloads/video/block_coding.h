// How a block of samples becomes a few numbers, and comes back: motion compensation, the discrete
// cosine transform and quantisation.
#pragma once

#include <array>

#include "firmware/workloads/video/picture.h"

namespace workload {

// The quantised coefficients that are not zero, in zigzag order.
struct Levels {
  struct Term {
    int position;
    int level;
  };
  int count = 0;
  std::array<Term, BlockSamples> terms;
};

// Mid-grey if there is no reference.
Block predict(const Picture* reference, Point corner, int block, Point motion);

Levels quantise(Window source, const Block& prediction);

void reconstruct(Window target, const Block& prediction, const Levels& levels);

}  // namespace workload
