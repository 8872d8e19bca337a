#include "sim/machine/state_saver.h"

#include <algorithm>
#include <cstring>

namespace sim {
namespace {

bool holds(std::span<const std::span<std::uint8_t>> pieces, const Page& page) {
  const std::uint8_t* next = page.data();
  for (const auto piece : pieces) {
    if (std::memcmp(piece.data(), next, piece.size()) != 0) return false;
    next += piece.size();
  }
  return true;
}

}  // namespace

StateSaver::StateSaver(const StateTable& table) {
  std::size_t room = 0;
  for (const StateVariable& variable : table.variables()) {
    for (auto rest = variable.bytes(); !rest.empty();) {
      if (room == 0) {
        layout_.emplace_back();
        room = sizeof(Page);
      }
      const std::size_t taken = std::min(room, rest.size());
      layout_.back().push_back(rest.first(taken));
      rest = rest.subspan(taken);
      room -= taken;
    }
  }
  previous_.assign(layout_.size(), std::make_shared<const Page>());
}

StateSaver::Saved StateSaver::save(const std::shared_ptr<SpillFile>& file) {
  for (std::size_t index = 0; index < layout_.size(); ++index) {
    if (holds(layout_[index], *previous_[index])) continue;
    Page page{};
    auto* next = page.data();
    for (const auto piece : layout_[index]) next = std::ranges::copy(piece, next).out;
    previous_[index] = keep_page(page, file);
  }
  return previous_;
}

void StateSaver::restore(const Saved& saved) {
  for (std::size_t index = 0; index < layout_.size(); ++index) {
    const std::uint8_t* next = saved[index]->data();
    for (const auto piece : layout_[index]) {
      std::memcpy(piece.data(), next, piece.size());
      next += piece.size();
    }
  }
  previous_ = saved;
}

bool StateSaver::equals(const Saved& saved) const {
  return std::ranges::equal(
      layout_, saved, [](const Pieces& pieces, const auto& page) { return holds(pieces, *page); });
}

}  // namespace sim
