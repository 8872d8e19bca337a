#include "tests/rtl/memory/bench.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace memory_test {
namespace {
constexpr unsigned DramLatency = soc::L2MissLatency - 10;
constexpr unsigned Patience = 200'000;
}  // namespace

Bench::Bench(std::optional<unsigned> seed) {
  if (seed) {
    random_.emplace(*seed);
    for (const sim::StateVariable& variable : state.variables()) {
      for (unsigned index = 0; index < variable.depth; ++index) {
        std::generate_n(variable.entry(index), variable.width / 8, std::ref(*random_));
        if (const unsigned spare = variable.width % 8; spare != 0) {
          variable.entry(index)[variable.width / 8] = (*random_)() % (1U << spare);
        }
      }
    }
  }
  power_on();
}

void Bench::power_on() {
  pins.rom_load_i = 1;
  for (Address address = soc::RomBase; address < soc::RomBase + soc::RomBytes; address += 8) {
    pins.rom_load_address_i = address;
    pins.rom_load_data_i = rom_word(address);
    tick();
  }
  pins.rom_load_i = 0;
  pins.rst_ni = 1;
  pins.uart_tx_ready_i = 1;
  until([&] { return pins.idle_o == AllCores; });
}

void Bench::tick() {
  settle();
  if (pins.rst_ni != 0) take_axi_requests();
  if (pins.uart_tx_valid_o != 0 && pins.uart_tx_ready_i != 0) {
    uart_output += static_cast<char>(pins.uart_tx_data_o);
  }
  pins.clk_i = 1;
  pins.eval();
  pins.clk_i = 0;
  ++cycle_;
  drive_axi_replies();

  for (unsigned core = 0; core < Cores; ++core) {
    pins.fetch_request_i[core] = pins.prefetch_i[core] = pins.store_i[core] = 0;
    pins.io_request_i[core] = pins.fetch_flush_i[core] = pins.io_abort_i[core] = 0;
    for (unsigned port = 0; port < soc::LoadUnits; ++port) pins.load_i[core][port] = 0;
  }
  pins.op_i = pins.mark_i = pins.uart_rx_valid_i = 0;
  log.rest();
  dma.rest();
}

// AXI keeps transfers in order only within an ID.
void Bench::schedule(Transfers& transfers, const Transfer& transfer, unsigned latency) {
  std::uint64_t due = cycle_ + (random_ ? 1 + (*random_)() % 40 : latency);
  for (const auto& [other_due, other] : transfers) {
    if (other.id == transfer.id) due = std::max(due, other_due);
  }
  transfers.emplace(due, transfer);
}

void Bench::take_axi_requests() {
  if (pins.axi_rvalid_i != 0 && pins.axi_rready_o != 0) presenting_read_ = false;
  if (pins.axi_arvalid_o != 0 && pins.axi_arready_i != 0) {
    if (!sim::Dram::contains(pins.axi_araddr_o)) throw std::runtime_error("read outside DRAM");
    const auto data = dram.read<VlWide<16>>(pins.axi_araddr_o);
    schedule(reads_, {pins.axi_arid_o, pins.axi_araddr_o, data, 0}, DramLatency);
  }
  if (pins.axi_awvalid_o != 0 && pins.axi_awready_i != 0) {
    if (!sim::Dram::contains(pins.axi_awaddr_o)) throw std::runtime_error("write outside DRAM");
    write_.id = pins.axi_awid_o;
    write_.address = pins.axi_awaddr_o;
    has_write_address_ = true;
  }
  if (pins.axi_wvalid_o != 0 && pins.axi_wready_i != 0) {
    write_.data = pins.axi_wdata_o;
    write_.strobes = pins.axi_wstrb_o;
    has_write_data_ = true;
  }
  if (has_write_address_ && has_write_data_) {
    schedule(writes_, write_, 1);
    has_write_address_ = has_write_data_ = false;
  }
}

// A read sees DRAM as it was when asked, and a write lands only when it is acknowledged.
void Bench::drive_axi_replies() {
  const auto is_due = [&](const Transfers& all) {
    return !all.empty() && all.begin()->first <= cycle_;
  };
  if (!presenting_read_ && is_due(reads_)) {
    const Transfer read = reads_.extract(reads_.begin()).mapped();
    pins.axi_rid_i = read.id;
    pins.axi_rdata_i = read.data;
    presenting_read_ = true;
  }
  pins.axi_rvalid_i = presenting_read_ ? 1 : 0;
  pins.axi_bvalid_i = is_due(writes_) ? 1 : 0;
  if (pins.axi_bvalid_i != 0) {
    const Transfer write = writes_.extract(writes_.begin()).mapped();
    pins.axi_bid_i = write.id;
    const auto bytes = std::bit_cast<std::array<std::uint8_t, soc::LineBytes>>(write.data);
    for (unsigned byte = 0; byte < bytes.size(); ++byte) {
      if ((write.strobes >> byte & 1) != 0) dram.write(write.address + byte, bytes[byte]);
    }
  }
  pins.axi_arready_i = willing() ? 1 : 0;
  pins.axi_awready_i = !has_write_address_ && willing() ? 1 : 0;
  pins.axi_wready_i = !has_write_data_ && willing() ? 1 : 0;
}

void Bench::run(unsigned cycles) {
  while (cycles-- > 0) tick();
}

void Bench::until(const std::function<bool()>& done) {
  for (unsigned waited = 0; waited < Patience; ++waited) {
    settle();
    if (done()) return;
    tick();
  }
  throw std::runtime_error("no progress by cycle " + std::to_string(cycle_));
}

Word Bench::load(unsigned core, Address address) {
  until([&] {
    pins.load_i[core][0] = cache_request(address);
    settle();
    return pins.load_hit_o[core][0] != 0;
  });
  const Word value = pins.load_data_o[core][0];
  tick();
  return value;
}

void Bench::store(unsigned core, Address address, Word value) {
  pins.store_bytes_i[core] = 0xff;
  pins.store_data_i[core] = value;
  until([&] {
    pins.store_i[core] = cache_request(address, true);
    settle();
    return pins.store_hit_o[core] != 0;
  });
  tick();
}

Word Bench::fetch(unsigned core, Address address) {
  until([&] {
    pins.fetch_request_i[core] = cache_request(address);
    settle();
    return pins.fetch_hit_o[core] != 0;
  });
  const Word value = pins.fetch_low_o[core];
  tick();
  return value;
}

void Bench::start_io(unsigned core, Address address, unsigned size, std::optional<Word> value) {
  const unsigned bytes = ((1U << size) - 1) << address % 8;
  pins.io_request_i[core] = Word{(value ? 0x300U : 0x200U) | bytes} << 32 | address;
  pins.io_write_data_i[core] = value.value_or(0) << address % 8 * 8;
}

Word Bench::io(unsigned core, Address address, unsigned size, std::optional<Word> value) {
  start_io(core, address, size, value);
  tick();
  until([&] { return pins.io_done_o[core] != 0; });
  return pins.io_read_data_o[core] >> address % 8 * 8 & ~Word{0} >> (64 - 8 * size);
}

void Bench::command(Recovery op, unsigned slot) {
  pins.op_i = static_cast<std::uint8_t>(op);
  pins.slot_i = slot;
  tick();
}

void Bench::clean() {
  pins.clean_i = 1;
  until([&] { return (pins.clean_o | pins.deconfigured_i) == AllCores; });
  pins.clean_i = 0;
}

void Bench::checkpoint(unsigned slot) {
  clean();
  command(Recovery::Checkpoint, slot);
}

void Bench::roll_back(unsigned slot) {
  command(Recovery::Rollback, slot);
  run(2);
  pins.tile_reset_i = AllCores;
  until([&] { return pins.busy_o == 0; });
  pins.tile_reset_i = 0;
}

Word Bench::peek(Address address) const {
  std::array<std::uint8_t, sizeof(Word)> bytes{};
  reader_.read(address, bytes);
  return std::bit_cast<Word>(bytes);
}

}  // namespace memory_test
