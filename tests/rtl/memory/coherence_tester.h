// Drives every port of the memory system at random, and checks each answer against a reference.
// Any breach of a contract throws std::runtime_error.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <random>
#include <unordered_map>
#include <vector>

#include "tests/rtl/memory/bench.h"
#include "tests/rtl/memory/reference_memory.h"

namespace memory_test {

class CoherenceTester {
 public:
  // The lines in use: `tags` of them in each of `sets` consecutive L2 sets.
  struct Footprint {
    unsigned sets, tags;
  };
  struct Counts {
    unsigned loads, stores, atomics, fetches, dma_reads, dma_writes, log_reads, losses;
  };

  CoherenceTester(unsigned seed, Footprint footprint);

  void run(unsigned cycles);
  void rest();        // One cycle in which nobody asks for anything.
  void checkpoint();  // Releases the oldest if every slot is in use.
  void roll_back();   // To any kept checkpoint.
  // Runs on with one tile deaf. The others may stall, but must still reach the hub.
  void run_wedged(unsigned core, unsigned cycles);
  void check_all_memory();

  Bench bench;
  Counts counts{};

 private:
  enum class Kind : std::uint8_t { Load, Store, Atomic };
  // A core's oldest instruction. A load or an LR that has hit must keep its line until `done_at`.
  struct Instruction {
    Kind kind = Kind::Load;
    Address address = 0;
    std::uint64_t started = 0;
    std::optional<std::uint64_t> done_at;
  };
  struct Core {
    std::optional<Instruction> oldest;
    // For each line that it has read, the first cycle in which another may write it.
    std::unordered_map<Address, std::uint64_t> protected_until;
    Address pc = soc::RomBase;
    std::uint64_t flushed_at = 0, fetched_at = 0;
  };
  struct Read {
    Address address;
    std::uint64_t asked_at;
  };
  struct Write {
    Address address;
    Word value;
  };
  struct Checkpoint {
    unsigned slot;
    ReferenceMemory::Contents contents;
  };

  unsigned below(unsigned limit) { return random_() % limit; }
  Address any_line() { return lines_[below(lines_.size())]; }
  Address any_word() { return any_line() + 8 * below(8); }
  [[noreturn]] void fail(const char* what, unsigned core, Address address) const;

  void step(bool asking);
  void drive_core(unsigned core);
  void drive_dma();
  void drive_log();
  void observe_loss(unsigned core);
  void observe_loads(unsigned core);
  void observe_fetch(unsigned core);
  void observe_store(unsigned core);
  void observe_ports();
  void observe_value(Address address, Word value);
  void finish_dma_write();
  void forget_cores();

  std::mt19937_64 random_;
  std::vector<Address> lines_;
  ReferenceMemory memory_;
  std::array<Core, Cores> cores_;
  std::deque<Checkpoint> checkpoints_;
  std::optional<Write> dma_write_;
  std::deque<Read> dma_reads_;
  std::unordered_map<Address, Word> log_;  // The words whose value the contract defines.
  std::deque<Word> log_reads_;
  Address log_cursor_ = soc::TraceLogBase;
};

}  // namespace memory_test
