// The kernel runs with interrupts off and never sleeps with a lock, so spinning is all it needs.
#pragma once

#include <atomic>

#include "firmware/kernel/core.h"

namespace kernel {

// Cores get it in the order in which they asked, which bounds how long a kernel entry lasts.
class alignas(soc::LineBytes) TicketLock {
 public:
  void lock() {
    KERNEL_ASSERT(!is_mine());
    const std::uint32_t ticket = next_.fetch_add(1, std::memory_order_relaxed);
    // A CSR read drains the pipeline, so waiting adds few instructions to the entry.
    while (serving_.load(std::memory_order_acquire) != ticket) csr::read<soc::CsrSscratch>();
    owner_ = &this_core();
  }

  void unlock() {
    KERNEL_ASSERT(is_mine());
    owner_ = nullptr;
    serving_.fetch_add(1, std::memory_order_release);
  }

  [[nodiscard]] bool is_mine() const { return owner_ == &this_core(); }

 private:
  std::atomic<std::uint32_t> next_;
  std::atomic<std::uint32_t> serving_;
  const Core* volatile owner_ = nullptr;
};

class [[nodiscard]] Holding {
 public:
  explicit Holding(TicketLock& lock) : lock_(lock) { lock_.lock(); }
  Holding(const Holding&) = delete;
  Holding& operator=(const Holding&) = delete;
  ~Holding() { lock_.unlock(); }

 private:
  TicketLock& lock_;
};

// Guards threads, futexes, timers and signals. Take it before the memory lock.
inline constinit TicketLock scheduler_lock;
// Guards pages, mappings, files and descriptors.
inline constinit TicketLock memory_lock;

}  // namespace kernel
