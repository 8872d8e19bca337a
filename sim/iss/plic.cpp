#include "sim/iss/plic.h"

#include <optional>

namespace sim::iss {
namespace {

constexpr std::uint64_t PendingOffset = 0x1000;
constexpr std::uint64_t EnableOffset = 0x2000;
constexpr std::uint64_t EnableStride = 0x80;
constexpr std::uint64_t ThresholdOffset = 0x20'0000;
constexpr std::uint64_t ClaimOffset = ThresholdOffset + 4;
constexpr std::uint64_t ContextStride = 0x1000;
constexpr std::uint32_t PriorityMask = 7;

std::optional<unsigned> element_at(std::uint64_t offset, std::uint64_t base, std::uint64_t stride,
                                   std::size_t count) {
  if ((offset - base) % stride != 0 || (offset - base) / stride >= count) return std::nullopt;
  return static_cast<unsigned>((offset - base) / stride);
}

}  // namespace

void Plic::set_level(unsigned source, bool high) {
  levels_ = high ? levels_ | 1U << source : levels_ & ~(1U << source);
  pending_ |= levels_ & ~claimed_;
}

std::uint32_t Plic::read(std::uint64_t offset) {
  if (const auto context = element_at(offset, ClaimOffset, ContextStride, contexts_.size())) {
    const unsigned source = best_source(*context);
    pending_ &= ~(1U << source);
    claimed_ |= 1U << source;
    return source;
  }
  const std::uint32_t* value = plain_register(offset).value;
  return value != nullptr ? *value : 0;
}

void Plic::write(std::uint64_t offset, std::uint32_t value) {
  if (const auto context = element_at(offset, ClaimOffset, ContextStride, contexts_.size())) {
    if (value < Sources) claimed_ &= ~(contexts_[*context].enabled & 1U << value);
    pending_ |= levels_ & ~claimed_;
  } else if (const auto [target, writable] = plain_register(offset); writable != 0) {
    *target = value & writable;
  }
}

Plic::Register Plic::plain_register(std::uint64_t offset) {
  if (offset == PendingOffset) return {&pending_, 0};
  if (const auto source = element_at(offset, 0, 4, Sources)) {
    return {&priorities_[*source], *source == 0 ? 0 : PriorityMask};
  }
  if (const auto context = element_at(offset, EnableOffset, EnableStride, contexts_.size())) {
    return {&contexts_[*context].enabled, ~1U};
  }
  if (const auto context = element_at(offset, ThresholdOffset, ContextStride, contexts_.size())) {
    return {&contexts_[*context].threshold, PriorityMask};
  }
  return {};
}

unsigned Plic::best_source(unsigned context) const {
  std::uint32_t threshold = contexts_[context].threshold;
  const std::uint32_t candidates = pending_ & contexts_[context].enabled;
  unsigned best = 0;
  for (unsigned source = 1; source < Sources; ++source) {
    if ((candidates >> source & 1) != 0 && priorities_[source] > threshold) {
      best = source;
      threshold = priorities_[source];
    }
  }
  return best;
}

}  // namespace sim::iss
