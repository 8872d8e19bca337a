#include "firmware/boot/harts.h"

#include <array>
#include <atomic>

#include "firmware/boot/csr.h"
#include "firmware/boot/devices.h"
#include "firmware/boot/resume.h"
#include "generated/soc.h"

namespace boot {

// From the linker script.
extern "C" const char boot_end[], supervisor_entry[];

// entry.S knows their size.
extern "C" {
alignas(soc::LineBytes) std::array<std::array<std::uint8_t, 512>, soc::Cores> machine_stacks;
}

namespace {

// Stopped is zero, so that no hart has anything to set up before another may start it.
enum class State : std::uint32_t { Stopped, Claimed, StartPending, Started };

struct alignas(soc::LineBytes) Hart {
  std::atomic<State> state;
  std::atomic<std::uint32_t> requests;
  std::uint64_t start_address;
  std::uint64_t opaque;
};
constinit std::array<Hart, soc::Cores> harts{};

constexpr std::uint64_t SoftwareInterrupt = csr::interrupt_bit(soc::CauseMachineSoftware);

std::uint64_t this_hart() { return csr::read<soc::CsrMhartid>(); }

// The first entry hides this firmware from S-mode, and the second opens everything else.
void protect_firmware() {
  constexpr std::uint64_t NaturalRange = 0x18;
  constexpr std::uint64_t ReadWriteExecute = 7;
  const std::uint64_t bytes = reinterpret_cast<std::uint64_t>(boot_end) - soc::DramBase;
  csr::write<soc::CsrPmpaddr0>((soc::DramBase + bytes / 2 - 1) / 4);
  csr::write<soc::CsrPmpaddr0 + 1>(soc::PmpaddrWritable);
  csr::write<soc::CsrPmpcfg0>((NaturalRange | ReadWriteExecute) << 8 | NaturalRange);
}

[[noreturn]] void enter_supervisor(std::uint64_t id, std::uint64_t address, std::uint64_t opaque) {
  constexpr std::uint64_t PreviousModeSupervisor = soc::ModeSupervisor << 11;
  harts[id].state = State::Started;
  protect_firmware();
  csr::write<soc::CsrMedeleg>(soc::MedelegWritable & ~(1U << soc::CauseSupervisorCall));
  csr::write<soc::CsrMideleg>(soc::MidelegWritable);
  csr::write<soc::CsrMcounteren>(soc::CounterenWritable);
  csr::write<soc::CsrMie>(SoftwareInterrupt);
  csr::write<soc::CsrMstatus>(PreviousModeSupervisor);
  csr::write<soc::CsrMepc>(address);
  csr::write<soc::CsrMscratch>(reinterpret_cast<std::uint64_t>(machine_stacks[id].end()));
  csr::write<soc::CsrSatp>(0);
  csr::flush_tlb();
  csr::flush_instruction_cache();
  register std::uint64_t a0 asm("a0") = id;
  register std::uint64_t a1 asm("a1") = opaque;
  asm volatile("mret" : : "r"(a0), "r"(a1));
  __builtin_unreachable();
}

[[noreturn]] void wait_for_start(std::uint64_t id) {
  csr::write<soc::CsrMie>(SoftwareInterrupt);
  do {
    csr::wait_for_interrupt();
    serve_requests();
  } while (harts[id].state != State::StartPending);
  enter_supervisor(id, harts[id].start_address, harts[id].opaque);
}

template <class Action>
void for_each_started(std::uint64_t mask, std::uint64_t base, Action action) {
  const bool all = base == UINT64_MAX;
  for (std::uint64_t id = all ? 0 : base; id < soc::Cores; ++id, mask >>= 1) {
    if ((all || (mask & 1) != 0) && harts[id].state == State::Started) action(id);
  }
}

}  // namespace

extern "C" [[noreturn]] void boot_main(std::uint64_t id) {
  resume_if_saved(id);
  if (id != 0) wait_for_start(id);
  enter_supervisor(id, reinterpret_cast<std::uint64_t>(supervisor_entry), 0);
}

sbi::Reply send_request(Request request, std::uint64_t mask, std::uint64_t base) {
  if (base != UINT64_MAX &&
      (base >= soc::Cores || (soc::Cores - base < 64 && mask >> (soc::Cores - base) != 0))) {
    return {sbi::InvalidParameter};
  }
  for_each_started(mask, base, [&](std::uint64_t id) {
    harts[id].requests |= request;
    set_software_interrupt(id, true);
  });
  if (request == InterruptSupervisor) return {};

  // The target may be waiting for this hart in turn.
  const Hart& self = harts[this_hart()];
  for_each_started(mask, base, [&](std::uint64_t id) {
    while ((harts[id].requests & request) != 0) {
      if (self.requests != 0) serve_requests();
    }
  });
  return {};
}

// Taking the requests also answers them: this hart stays in M-mode until they are done.
void serve_requests() {
  const std::uint64_t id = this_hart();
  set_software_interrupt(id, false);
  const std::uint32_t requests = harts[id].requests.exchange(0);
  if ((requests & FlushTlb) != 0) csr::flush_tlb();
  if ((requests & FlushInstructions) != 0) csr::flush_instruction_cache();
  if ((requests & InterruptSupervisor) != 0) {
    csr::set<soc::CsrMip>(csr::interrupt_bit(soc::CauseSupervisorSoftware));
  }
}

sbi::Reply start_hart(std::uint64_t id, std::uint64_t address, std::uint64_t opaque) {
  if (id >= soc::Cores) return {sbi::InvalidParameter};
  if (address < reinterpret_cast<std::uint64_t>(boot_end) ||
      address - soc::DramBase >= soc::DramBytes) {
    return {sbi::InvalidAddress};
  }
  Hart& hart = harts[id];
  State expected = State::Stopped;
  if (!hart.state.compare_exchange_strong(expected, State::Claimed)) return {sbi::AlreadyAvailable};
  hart.start_address = address;
  hart.opaque = opaque;
  hart.state = State::StartPending;
  set_software_interrupt(id, true);
  return {};
}

void stop_this_hart() {
  const std::uint64_t id = this_hart();
  harts[id].state = State::Stopped;
  wait_for_start(id);
}

sbi::Reply hart_status(std::uint64_t id) {
  enum Status : std::uint8_t { Started, Stopped, StartPending };
  if (id >= soc::Cores) return {sbi::InvalidParameter};
  const State state = harts[id].state;
  if (state == State::Started) return {.value = Started};
  return {.value = state == State::Stopped ? Stopped : StartPending};
}

}  // namespace boot
