// What reaches M-mode once S-mode runs: SBI calls, and the CLINT's interrupts.
#include <array>
#include <cstdint>

#include "firmware/boot/csr.h"
#include "firmware/boot/devices.h"
#include "firmware/boot/harts.h"
#include "firmware/boot/sbi.h"
#include "generated/soc.h"

namespace boot {
namespace {

// The registers a0 to a7, as entry.S saves them.
struct Call {
  std::array<std::uint64_t, 6> arguments;
  std::uint64_t function;
  std::uint64_t extension;
};

constexpr std::uint64_t MachineTimer = csr::interrupt_bit(soc::CauseMachineTimer);
constexpr std::uint64_t SupervisorTimer = csr::interrupt_bit(soc::CauseSupervisorTimer);

bool is_served(std::uint64_t extension) {
  return extension == sbi::Base || extension == sbi::Timer || extension == sbi::Ipi ||
         extension == sbi::RemoteFence || extension == sbi::HartState || extension == sbi::Reset;
}

sbi::Reply serve_base(const Call& call) {
  constexpr std::uint64_t Version1 = 1 << 24;
  constexpr std::uint64_t UnregisteredId = 0x6d73'7761;  // "mswa"
  switch (call.function) {
    case sbi::SpecificationVersion:
      return {.value = Version1};
    case sbi::ImplementationId:
      return {.value = UnregisteredId};
    case sbi::ImplementationVersion:
      return {.value = 1};
    case sbi::ProbeExtension:
      return {.value = is_served(call.arguments[0]) ? 1U : 0U};
    case sbi::VendorId:
      return {.value = csr::read<soc::CsrMvendorid>()};
    case sbi::ArchitectureId:
      return {.value = csr::read<soc::CsrMarchid>()};
    case sbi::MachineImplementationId:
      return {.value = csr::read<soc::CsrMimpid>()};
    default:
      return {sbi::NotSupported};
  }
}

sbi::Reply set_timer(std::uint64_t time) {
  set_timer_compare(csr::read<soc::CsrMhartid>(), time);
  csr::clear<soc::CsrMip>(SupervisorTimer);
  if (time == UINT64_MAX) {
    csr::clear<soc::CsrMie>(MachineTimer);
  } else {
    csr::set<soc::CsrMie>(MachineTimer);
  }
  return {};
}

sbi::Reply serve_hart_state(const Call& call) {
  constexpr std::uint64_t RetentiveSuspend = 0;
  switch (call.function) {
    case sbi::HartStart:
      return start_hart(call.arguments[0], call.arguments[1], call.arguments[2]);
    case sbi::HartStop:
      stop_this_hart();
    case sbi::HartStatus:
      return hart_status(call.arguments[0]);
    case sbi::HartSuspend:
      if (call.arguments[0] != RetentiveSuspend) return {sbi::NotSupported};
      csr::wait_for_interrupt();
      return {};
    default:
      return {sbi::NotSupported};
  }
}

sbi::Reply reset(std::uint32_t type, std::uint32_t reason) {
  if (type > sbi::WarmReboot) return {sbi::InvalidParameter};
  if (type != sbi::Shutdown) return {sbi::NotSupported};
  if (reason > sbi::SystemFailure && reason >> 16 != sbi::ExitStatus >> 16) {
    return {sbi::InvalidParameter};
  }
  power_off(static_cast<std::uint16_t>(reason));
}

sbi::Reply serve(const Call& call) {
  const auto& arguments = call.arguments;
  if (call.function == sbi::OnlyFunction) {
    if (call.extension == sbi::Ipi) {
      return send_request(InterruptSupervisor, arguments[0], arguments[1]);
    }
    if (call.extension == sbi::Timer) return set_timer(arguments[0]);
    if (call.extension == sbi::Reset) return reset(arguments[0], arguments[1]);
  }
  if (call.extension == sbi::RemoteFence && call.function <= sbi::FenceAddressSpace) {
    const Request request = call.function == sbi::FenceInstructions ? FlushInstructions : FlushTlb;
    return send_request(request, arguments[0], arguments[1]);
  }
  if (call.extension == sbi::HartState) return serve_hart_state(call);
  if (call.extension == sbi::Base) return serve_base(call);
  return {sbi::NotSupported};
}

void forward_timer_interrupt() {
  csr::clear<soc::CsrMie>(MachineTimer);
  csr::set<soc::CsrMip>(SupervisorTimer);
}

}  // namespace

// The first is in entry.S, and leads to the second.
extern "C" [[noreturn]] void firmware_panic();
extern "C" [[noreturn]] void end_after_panic() {
  constexpr std::uint16_t PanicStatus = 255;
  power_off(PanicStatus);
}

extern "C" void machine_trap(Call& call) {
  const std::uint64_t cause = csr::read<soc::CsrMcause>();
  if (cause == csr::interrupt_cause(soc::CauseMachineSoftware)) {
    serve_requests();
  } else if (cause == csr::interrupt_cause(soc::CauseMachineTimer)) {
    forward_timer_interrupt();
  } else if (cause == soc::CauseSupervisorCall) {
    const sbi::Reply reply = serve(call);
    call.arguments[0] = reply.error;
    call.arguments[1] = reply.value;
    csr::write<soc::CsrMepc>(csr::read<soc::CsrMepc>() + 4);
  } else {
    firmware_panic();
  }
}

}  // namespace boot
