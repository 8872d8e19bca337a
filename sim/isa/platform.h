// What the semantics ask of whoever runs them.
#pragma once

#include <concepts>

#include "sim/isa/hart.h"
#include "sim/isa/protection.h"

namespace sim::isa {

// Enough for the operations that is_ordinary() accepts. Addresses are virtual, and data is
// zero-extended from `size` bytes.
template <class M>
concept Memory = requires(M& memory, Word address, unsigned size, Word data) {
  { memory.load(address, size) } -> std::same_as<Outcome>;
  { memory.store(address, size, data) } -> std::same_as<Outcome>;
};

// Enough for everything.
template <class P>
concept Platform =
    requires(P& platform, Word address, Access access, unsigned size, Word data, unsigned csr) {
      // isa::translate(), which a platform may cache until fence_translations().
      { platform.translate(address, access) } -> std::same_as<Outcome>;
      platform.fence_translations();
      // One to eight bytes within a page, at an address that translate() gave.
      { platform.read(address, size) } -> std::same_as<Word>;
      platform.write(address, size, data);
      // A counter, mhartid or mip, given what the Hart itself holds of it.
      { platform.read_input(csr, data) } -> std::same_as<Word>;
      // False fails an SC whose reservation stands.
      { platform.grants_store_conditional() } -> std::same_as<bool>;
      platform.wait_for_interrupt();
    };

}  // namespace sim::isa
