// Physical pages. All under the memory lock.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

// The page holds zeros. When there is none, the program is killed, as on Linux.
PageNumber allocate_page();
void free_page(PageNumber page);

std::uint64_t available_pages();
// Whether pages may be spent on a guess: there are plenty, and they need no clearing.
bool pages_are_cheap();

// The contents of the page that `slot` names, which is allocated first if it names none.
template <class T>
T* page_in(PageNumber& slot) {
  if (slot == 0) slot = allocate_page();
  return page_contents<T>(slot);
}

}  // namespace kernel
