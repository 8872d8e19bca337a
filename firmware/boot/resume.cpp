#include "firmware/boot/resume.h"

#include "firmware/boot/csr.h"
#include "firmware/boot/devices.h"
#include "sim/isa/guest_abi.h"

namespace boot {

extern "C" [[noreturn]] void load_registers_and_return(const std::uint64_t* words,
                                                       std::uint64_t status);

namespace {

namespace abi = sim::guest_abi;

// No hart may see time step back.
void restore_clint(std::uint64_t id, const abi::SavedHart& saved) {
  if (id == 0) write_device(abi::TimeAddress, saved.time);
  while (csr::read<soc::CsrTime>() < saved.time) continue;
  set_timer_compare(id, saved.timer_compare);
  if (saved.software_interrupt != 0) set_software_interrupt(id, true);
}

// A saved hart was not in M-mode, so mcause, mtval and mepc hold nothing that it needs.
void restore_csrs(const std::uint64_t* words) {
  csr::write<soc::CsrPmpaddr0>(words[soc::StatePmpaddr0]);
  csr::write<soc::CsrPmpaddr0 + 1>(words[soc::StatePmpaddr0 + 1]);
  csr::write<soc::CsrPmpcfg0>(words[soc::StatePmpcfg0]);
  csr::write<soc::CsrMedeleg>(words[soc::StateMedeleg]);
  csr::write<soc::CsrMideleg>(words[soc::StateMideleg]);
  csr::write<soc::CsrMie>(words[soc::StateMie]);
  csr::write<soc::CsrMip>(words[soc::StateMip]);
  csr::write<soc::CsrMscratch>(words[soc::StateMscratch]);
  csr::write<soc::CsrMcounteren>(words[soc::StateMcounteren]);
  csr::write<soc::CsrMcycle>(words[soc::StateMcycle]);
  csr::write<soc::CsrMinstret>(words[soc::StateMinstret]);
  csr::write<soc::CsrStvec>(words[soc::StateStvec]);
  csr::write<soc::CsrSscratch>(words[soc::StateSscratch]);
  csr::write<soc::CsrSepc>(words[soc::StateSepc]);
  csr::write<soc::CsrScause>(words[soc::StateScause]);
  csr::write<soc::CsrStval>(words[soc::StateStval]);
  csr::write<soc::CsrScounteren>(words[soc::StateScounteren]);
  csr::write<soc::CsrSatp>(words[soc::StateSatp]);
}

}  // namespace

void resume_if_saved(std::uint64_t id) {
  namespace status = sim::isa::status;
  const abi::SavedHart& saved =
      reinterpret_cast<const abi::Records*>(abi::RecordsAddress)->saved_harts[id];
  const std::uint64_t* const words = saved.words.data();
  if (words[soc::StatePc] == 0) return;

  restore_clint(id, saved);
  restore_csrs(words);
  csr::flush_tlb();
  csr::write<soc::CsrMepc>(words[soc::StatePc]);
  csr::write<soc::CsrMstatus>(status::Fs);
  load_registers_and_return(words, (words[soc::StateMstatus] & ~(status::Mpp | status::Mie)) |
                                       words[soc::StateMode] << status::MppShift);
}

}  // namespace boot
