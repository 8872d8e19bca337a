// The AXI4 slave behind the L2: single-beat transfers of one line, always ready, reads answered in
// order after a fixed latency, writes posted. It is a plain value, with the bytes kept in a Dram.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <deque>

#include "generated/soc.h"
#include "sim/dram.h"

namespace sim {

// `Port` is a Verilated model with the uncore's axi_* ports.
class AxiDram {
 public:
  // From the edge that takes an address to the edge that can take its data. The caches and their
  // links spend the rest of the miss latency.
  static constexpr unsigned ReadLatency = soc::L2MissLatency - 10;

  // Plays the slave's part in the rising edge that ends `cycle`. Call it just before that edge.
  template <class Port>
  void exchange(Port& port, Dram& dram, std::uint64_t cycle) {
    port.axi_arready_i = port.axi_awready_i = port.axi_wready_i = 1;
    answer_read(port, cycle);
    answer_write(port);
    if (port.axi_arvalid_o) {
      reads_.push_back({cycle + ReadLatency, port.axi_arid_o, load(dram, port.axi_araddr_o)});
    }
    // The master raises the address and the data together.
    if (port.axi_awvalid_o && port.axi_wvalid_o) {
      store(dram, port.axi_awaddr_o, port.axi_wdata_o.data(), port.axi_wstrb_o);
      writes_.push_back(port.axi_awid_o);
    }
  }

  bool operator==(const AxiDram&) const = default;

 private:
  using Line = std::array<std::uint8_t, soc::LineBytes>;
  struct Read {
    std::uint64_t due;
    std::uint8_t id;
    Line data;
    bool operator==(const Read&) const = default;
  };

  template <class Port>
  void answer_read(Port& port, std::uint64_t cycle) {
    port.axi_rvalid_i = !reads_.empty() && reads_.front().due <= cycle;
    if (!port.axi_rvalid_i) return;
    port.axi_rid_i = reads_.front().id;
    std::memcpy(port.axi_rdata_i.data(), reads_.front().data.data(), sizeof(Line));
    if (port.axi_rready_o) reads_.pop_front();
  }

  template <class Port>
  void answer_write(Port& port) {
    port.axi_bvalid_i = !writes_.empty();
    if (!port.axi_bvalid_i) return;
    port.axi_bid_i = writes_.front();
    if (port.axi_bready_o) writes_.pop_front();
  }

  // Where there is no DRAM, reads give zeros and writes are lost.
  static Line load(const Dram& dram, std::uint64_t address);
  static void store(Dram& dram, std::uint64_t address, const void* data, std::uint64_t strobes);

  std::deque<Read> reads_;
  std::deque<std::uint8_t> writes_;  // Their ids.
};

}  // namespace sim
