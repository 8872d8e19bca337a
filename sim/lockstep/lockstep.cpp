#include "sim/lockstep/lockstep.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "sim/lockstep/follower.h"
#include "sim/lockstep/reference.h"

namespace sim {
namespace {

using isa::Word;

std::string name_of_word(Word index) {
  if (index == soc::StatePc) return "pc";
  if (index < soc::StateFp0) return fmt::format("x{}", index);
  if (index < soc::StateMode) return fmt::format("f{}", index - soc::StateFp0);
  return fmt::format("state word {}", index);
}

// In the order in which one wrong field would drag others with it.
std::optional<Mismatch> compare(const Retirement& expected, const Retirement& shown) {
  const auto trap = [](const Retirement& record) -> Word {
    return record.is_trap() ? record.cause : 0;
  };
  const auto destination = [](const Retirement& record) -> Word {
    return record.writes_rd != 0 ? record.rd : 0;
  };
  std::optional<Mismatch> mismatch;
  const auto differs = [&mismatch](const char* what, Word wanted, Word actual) {
    if (wanted == actual) [[likely]]
      return false;
    mismatch = {.what = what, .expected = wanted, .actual = actual};
    return true;
  };
  if (differs("pc", expected.pc, shown.pc) || differs("mode", expected.mode, shown.mode) ||
      differs("fetch page", expected.fetch_page, shown.fetch_page) ||
      differs("last fetch page", expected.fetch_page_end, shown.fetch_page_end) ||
      differs("trap cause (0 is none, 16 and up are interrupts)", trap(expected), trap(shown)) ||
      differs("kind", expected.kind, shown.kind) ||
      differs(shown.is_trap() ? "trap value" : "address", expected.address, shown.address) ||
      differs("data page", expected.data_page, shown.data_page) ||
      differs("last data page", expected.data_page_end, shown.data_page_end) ||
      differs("number of stores", expected.stored, shown.stored) ||
      differs("store data", expected.store_data, shown.store_data) ||
      differs("destination register", destination(expected), destination(shown))) {
    return mismatch;
  }
  if (differs("value of ", expected.value, shown.value)) {
    mismatch->what += name_of_word(expected.rd);
  } else if (!differs("loaded value", expected.loaded, shown.loaded)) {
    differs("next pc", expected.next_pc, shown.next_pc);
  }
  return mismatch;
}

// What a snapshot holds beside the reference.
struct Progress {
  std::optional<Mismatch> mismatch;
  std::uint64_t checked = 0;
  std::map<unsigned, Dram::Snapshot> checkpoints;
  std::optional<Dram::Snapshot> rolling_back_to;
};

}  // namespace

std::string Mismatch::describe() const {
  return fmt::format("core{} at pc {:#x} ({:#010x}): {} is {:#x}, expected {:#x}", hart, pc,
                     instruction, what, actual, expected);
}

struct Lockstep::Saved {
  Dram::Snapshot memory;
  lockstep::Reference::State state;
  Progress progress;
};

struct Lockstep::Model {
  Model(const MemoryImage& image, std::span<const std::uint8_t> rom) : reference(image, rom) {}

  lockstep::Reference reference;
  Progress progress;
};

Lockstep::Lockstep(const MemoryImage& image, std::span<const std::uint8_t> rom)
    : model_(std::make_unique<Model>(image, rom)) {}

Lockstep::~Lockstep() = default;

bool Lockstep::retire(unsigned hart, const Retirement& record) {
  auto& [reference, progress] = *model_;
  if (progress.mismatch) return false;
  auto& unknown = reference.state.harts[hart].unknown;
  if (record.replayed != 0 || record.mode == soc::ModeDiagnosis) {
    unknown.set();
    return true;
  }
  ++progress.checked;
  if (unknown.any()) {
    progress.mismatch = {hart, record.pc,      0, "number of words not restored since diagnosis",
                         0,    unknown.count()};
    return false;
  }
  lockstep::Follower follower(reference, hart, record);
  const Retirement expected = follower.follow();
  std::optional<Mismatch> mismatch = compare(expected, record);
  if (!mismatch) [[likely]]
    return true;
  mismatch->hart = hart;
  mismatch->pc = expected.pc;
  mismatch->instruction = static_cast<std::uint32_t>(follower.instruction_bits());
  progress.mismatch = std::move(mismatch);
  return false;
}

bool Lockstep::state_read(unsigned hart, unsigned index, std::uint64_t value) {
  auto& [reference, progress] = *model_;
  if (progress.mismatch) return false;
  auto& self = reference.state.harts[hart];
  if (index >= self.unknown.size() || self.unknown[index]) return true;
  const Word expected = self.hart.state_word(index);
  if (value != expected)
    progress.mismatch = {hart, self.hart.pc, 0, "saved " + name_of_word(index), expected, value};
  return value == expected;
}

void Lockstep::state_written(unsigned hart, unsigned index, std::uint64_t value) {
  if (const auto memory = std::exchange(model_->progress.rolling_back_to, std::nullopt)) {
    resynchronise(*memory);
  }
  auto& self = model_->reference.state.harts[hart];
  if (index >= self.unknown.size()) return;
  self.hart.set_state_word(index, value);
  self.unknown.reset(index);
  if (index == soc::StatePc || index >= soc::StateSatp) model_->reference.fence_translations(hart);
}

void Lockstep::core_reset(unsigned hart) {
  model_->reference.state.harts[hart] = {};
  model_->reference.fence_translations(hart);
}

void Lockstep::checkpoint_memory(unsigned slot) {
  if (!mismatch()) model_->progress.checkpoints[slot] = model_->reference.memory.snapshot();
}

void Lockstep::roll_back_memory(unsigned slot) {
  if (!mismatch()) model_->progress.rolling_back_to = model_->progress.checkpoints.at(slot);
}

void Lockstep::resynchronise(const Dram::Snapshot& memory) {
  lockstep::Reference& reference = model_->reference;
  reference.memory.restore(memory);
  reference.state.history.forget_tables();
  for (const auto& self : reference.state.harts)
    reference.state.history.watch_tables(reference.memory, self.hart);
}

const Dram& Lockstep::memory() const { return model_->reference.memory; }

const std::optional<Mismatch>& Lockstep::mismatch() const { return model_->progress.mismatch; }

void Lockstep::forgive() { model_->progress.mismatch.reset(); }

std::uint64_t Lockstep::next_pc(unsigned hart) const {
  return model_->reference.state.harts[hart].hart.pc;
}

std::uint64_t Lockstep::checked() const { return model_->progress.checked; }

void Lockstep::spill_to(const std::shared_ptr<SpillFile>& file) {
  model_->reference.memory.spill_to(file);
}

Lockstep::Snapshot Lockstep::snapshot() {
  auto& [reference, progress] = *model_;
  return std::make_shared<Saved>(reference.memory.snapshot(), reference.state, progress);
}

void Lockstep::restore(const Snapshot& snapshot) {
  auto& [reference, progress] = *model_;
  reference.memory.restore(snapshot->memory);
  reference.state = snapshot->state;
  for (auto& translations : reference.translations) translations.clear();
  progress = snapshot->progress;
}

}  // namespace sim
