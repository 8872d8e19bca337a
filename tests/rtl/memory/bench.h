// The Verilated memory system with a DRAM behind it, and the steps that a core or the hub takes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <random>
#include <string>

#include "generated/soc.h"
#include "models/memory_bench/Vmemory_bench.h"
#include "sim/dram.h"
#include "sim/machine/coherent_read.h"
#include "sim/machine/state_table.h"

namespace memory_test {

using Address = std::uint32_t;
using Word = std::uint64_t;

constexpr unsigned Cores = soc::Cores;
constexpr unsigned AllCores = (1U << Cores) - 1;
constexpr Address L2SetStride = soc::L2Bytes / soc::L2Ways;

enum class Recovery : std::uint8_t { None, Checkpoint, Rollback, Release, Commit };

constexpr Word cache_request(Address address, bool exclusive = false, bool reserve = false) {
  return Word{4U | (exclusive ? 2U : 0U) | (reserve ? 1U : 0U)} << 32 | address;
}

// The log port or the DMA port.
class WordPort {
 public:
  WordPort(VlWide<4>& request, const VlWide<3>& response)
      : request_(&request), response_(&response) {}

  void read(Address address) { *request_ = {{1, address, 0, 0}}; }
  void write(Address address, Word data, std::uint8_t bytes = 0xff) {
    *request_ = {{3U | unsigned{bytes} << 2, address, static_cast<std::uint32_t>(data),
                  static_cast<std::uint32_t>(data >> 32)}};
  }
  void rest() { *request_ = {}; }
  [[nodiscard]] bool ready() const { return ((*response_)[0] & 1) != 0; }
  [[nodiscard]] bool idle() const { return ((*response_)[0] & 4) != 0; }
  [[nodiscard]] std::optional<Word> answer() const {
    if (((*response_)[0] & 2) == 0) return {};
    return Word{(*response_)[2]} << 32 | (*response_)[1];
  }

 private:
  VlWide<4>* request_;
  const VlWide<3>* response_;
};

class Bench {
 public:
  // With a seed, state powers on as noise, and the DRAM stalls and reorders at random. Without
  // one the DRAM takes the time that gives soc::L2MissLatency.
  explicit Bench(std::optional<unsigned> seed = {});

  static Word rom_word(Address address) { return (address & ~7U) * 0x9e37'79b9'7f4a'7c15; }

  void settle() { pins.eval(); }
  void tick();  // Ends the cycle, and drops every request.
  void run(unsigned cycles);
  // Settles and ticks until `done`. Throws if that takes longer than anything should.
  void until(const std::function<bool()>& done);

  Word load(unsigned core, Address address);
  void store(unsigned core, Address address, Word value);
  Word fetch(unsigned core, Address address);
  void start_io(unsigned core, Address address, unsigned size, std::optional<Word> value);
  Word io(unsigned core, Address address, unsigned size, std::optional<Word> value = {});

  void command(Recovery op, unsigned slot = 0);
  void clean();
  void checkpoint(unsigned slot);
  void roll_back(unsigned slot);

  [[nodiscard]] Word peek(Address address) const;
  [[nodiscard]] std::uint64_t cycle() const { return cycle_; }

  VerilatedContext context;
  Vmemory_bench pins{&context, "bench"};
  sim::StateTable state{context, "bench"};
  sim::Dram dram;
  WordPort log{pins.log_i, pins.log_o};
  WordPort dma{pins.dma_i, pins.dma_o};
  std::string uart_output;

 private:
  struct Transfer {
    std::uint8_t id;
    Address address;
    VlWide<16> data;
    Word strobes;
  };
  using Transfers = std::multimap<std::uint64_t, Transfer>;  // By the cycle they are due in.

  void power_on();
  void schedule(Transfers& transfers, const Transfer& transfer, unsigned latency);
  void take_axi_requests();
  void drive_axi_replies();
  bool willing() { return !random_ || (*random_)() % 4 != 0; }

  std::optional<std::mt19937_64> random_;
  sim::CoherentReader reader_{state, {&state, 1}, dram};
  std::uint64_t cycle_ = 0;
  Transfers reads_, writes_;
  Transfer write_{};
  bool has_write_address_ = false, has_write_data_ = false, presenting_read_ = false;
};

}  // namespace memory_test
