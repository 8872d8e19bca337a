#include "firmware/kernel/core.h"

#include <array>

#include "firmware/boot/sbi.h"

namespace kernel {
namespace {

struct StackAndCore {
  std::array<std::byte, 2 * PageBytes> stack;
  Core core;
};
constinit std::array cores = []<std::size_t... Id>(std::index_sequence<Id...>) {
  return std::array{StackAndCore{{}, {CoreMask{1} << Id}}...};
}(std::make_index_sequence<soc::Cores>());

constinit std::atomic<CoreMask> started_cores = 1;
constinit std::atomic<std::uint64_t> tlb_generation;

void call_sbi(sbi::Extension extension, unsigned function, std::uint64_t first,
              std::uint64_t second = 0) {
  // To a remote fence, a start and a size of zero mean all addresses.
  const sbi::Reply reply = sbi::call(extension, function, first, second);
  KERNEL_ASSERT(reply.error == sbi::Success);
}

}  // namespace

constinit std::atomic<CoreMask> busy_cores;

// Shared with entry.S.
extern "C" {
extern const char kernel_entry[];
[[gnu::used]] extern constexpr std::uint64_t root_table_address =
    abi::RecordsAddress + offsetof(abi::Records, process.root_table);
[[gnu::used]] extern constexpr std::array<Core*, soc::Cores> core_addresses = [] {
  std::array<Core*, soc::Cores> addresses{};
  for (unsigned id = 0; id < soc::Cores; ++id) addresses[id] = &cores[id].core;
  return addresses;
}();
}

Core& core_at(unsigned id) { return cores[id].core; }

void set_up_this_core() {
  csr::write<soc::CsrSstatus>(0);
  csr::write<soc::CsrScounteren>(soc::CounterenWritable);
  csr::write<soc::CsrSie>(csr::interrupt_bit(soc::CauseSupervisorSoftware) |
                          csr::interrupt_bit(soc::CauseSupervisorTimer));
}

[[gnu::noinline]] void interrupt_cores(CoreMask targets) {
  // A core that is still starting misses the interrupt, but it looks for work before it sleeps.
  const CoreMask started = started_cores.fetch_or(targets);
  if ((targets & started) != 0) call_sbi(sbi::Ipi, sbi::OnlyFunction, targets & started);
  const Address entry = reinterpret_cast<Address>(kernel_entry) - abi::KernelOffset;
  CoreMask unstarted = targets & ~started;
  for (unsigned id = 0; unstarted != 0; ++id, unstarted >>= 1) {
    if ((unstarted & 1) != 0) call_sbi(sbi::HartState, sbi::HartStart, id, entry);
  }
}

bool acknowledge_interrupts() {
  const std::uint64_t pending =
      csr::take<soc::CsrSip>(csr::interrupt_bit(soc::CauseSupervisorSoftware));
  return (pending & csr::interrupt_bit(soc::CauseSupervisorTimer)) != 0;
}

void set_timer_by(Ticks deadline) {
  if (deadline < this_core().timer) set_timer(deadline);
}

void set_timer(Ticks deadline) {
  this_core().timer = deadline;
  call_sbi(sbi::Timer, sbi::OnlyFunction, deadline);
}

// A core that turns busy after the mask is read here reads the new generation.
void shoot_down_tlbs() {
  Core& core = this_core();
  core.tlb_generation = ++tlb_generation;
  csr::flush_tlb();
  const CoreMask others = busy_cores & ~core.bit;
  if (others != 0) call_sbi(sbi::RemoteFence, sbi::FenceTranslations, others);
}

void catch_up_on_shootdowns() {
  Core& core = this_core();
  const std::uint64_t generation = tlb_generation;
  if (core.tlb_generation == generation) return;
  core.tlb_generation = generation;
  csr::flush_tlb();
}

void flush_instruction_caches() { call_sbi(sbi::RemoteFence, sbi::FenceInstructions, AllCores); }

}  // namespace kernel
