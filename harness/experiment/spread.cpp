#include "harness/experiment/spread.h"

namespace harness {
namespace {

std::uint64_t doubleword_of(const sim::Retirement& record) {
  return (std::uint64_t{record.data_page} * soc::PageBytes + record.address % soc::PageBytes) / 8;
}

}  // namespace

SpreadWatch::SpreadWatch(sim::Machine& machine) : machine_(machine) {
  machine.observe([this](unsigned core, const sim::Retirement& record) { observe(core, record); });
}

// The machine shows a record before it checks it, so a mismatch is that of the one before.
void SpreadWatch::observe(unsigned core, const sim::Retirement& record) {
  if (!machine_.mismatch()) {
    previous_ = record;
    previous_cycle_ = machine_.cycles();
    return;
  }
  done_ = done_ || machine_.mswat_status().diagnosing();
  if (done_) return;
  if (!spread_.followed) take_over();
  if (core == origin_) {
    follow_origin(record);
  } else {
    follow_other(core, record);
  }
}

void SpreadWatch::take_over() {
  spread_.followed = true;
  const sim::Mismatch& first = machine_.mismatch().value();
  origin_ = first.hart;
  if (previous_.pc == first.pc) note_store(previous_, previous_cycle_);
  checker_.restore(machine_.checker_snapshot());
  checker_.forgive();
}

void SpreadWatch::follow_origin(const sim::Retirement& record) {
  note_store(record, machine_.cycles());
  if (spread_.astray) return;
  if (record.pc != checker_.next_pc(origin_)) {
    spread_.astray = {machine_.cycles(), origin_, record.pc};
  } else if (!checker_.retire(origin_, record)) {
    checker_.forgive();
  }
}

void SpreadWatch::follow_other(unsigned core, const sim::Retirement& record) {
  if (checker_.retire(core, record)) return;
  done_ = true;
  Spread::Arrival arrival{machine_.cycles(), checker_.mismatch().value(), {}, {}};
  if (record.kind == soc::RetiredLoad || record.kind == soc::RetiredAtomic) {
    arrival.address = record.address;
    const auto store = stores_.find(doubleword_of(record));
    if (store != stores_.end()) arrival.store = store->second;
  }
  spread_.arrival = std::move(arrival);
}

void SpreadWatch::note_store(const sim::Retirement& record, std::uint64_t cycle) {
  if (record.stored != 0) stores_[doubleword_of(record)] = {cycle, origin_, record.pc};
}

}  // namespace harness
