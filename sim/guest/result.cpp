#include "sim/guest/result.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/isa/guest_abi.h"

namespace sim {
namespace {

using namespace guest_abi;

struct SystemCall {
  std::uint32_t number;
  const char* name;
};
constexpr SystemCall SystemCalls[] = {
#include "generated/system_calls.inc"
};

std::string system_call_name(std::uint32_t number) {
  const auto* const found = std::ranges::find(SystemCalls, number, &SystemCall::number);
  return found != std::end(SystemCalls) ? found->name : fmt::format("system call {}", number);
}

// RISC-V numbers its signals as x86 and Arm do.
std::string signal_name(int signal) {
  const char* const abbreviation = sigabbrev_np(signal);
  return abbreviation != nullptr ? fmt::format("SIG{}", abbreviation)
                                 : fmt::format("signal {}", signal);
}

// Safe to show on a terminal and to put in JSON.
std::string printable(std::span<const char> letters) {
  std::string text(letters.begin(), std::ranges::find(letters, '\0'));
  std::ranges::replace_if(text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  return text;
}

class ResultReader {
 public:
  explicit ResultReader(const ReadPhysical& read) : read_(read) {}

  GuestResult read() && {
    read_outcome();
    read_files();
    return std::move(result_);
  }

 private:
  using PageList = std::array<PageNumber, PagesPerIndex>;

  template <class T>
  [[nodiscard]] T fetch(std::uint64_t address) const {
    T value;
    read_(address, {reinterpret_cast<std::uint8_t*>(&value), sizeof value});
    return value;
  }

  bool expect(bool condition) {
    if (!condition) result_.damaged = true;
    return condition;
  }

  void read_outcome() {
    const auto outcome = fetch<Outcome>(RecordsAddress + offsetof(Records, outcome));
    const std::string place =
        fmt::format("at pc {:#x}, address {:#x}", outcome.pc, outcome.address);
    switch (outcome.ending) {
      case Ending::Exited:
        end(GuestResult::Ending::Exited, outcome.code, "");
        break;
      case Ending::Signalled:
        end(GuestResult::Ending::Signalled, signal_status(outcome.code),
            fmt::format("killed by {} {}", signal_name(outcome.code), place));
        break;
      case Ending::OutOfMemory:
        end(GuestResult::Ending::Signalled, signal_status(outcome.code),
            fmt::format("killed for touching more than the machine's {} MiB of memory",
                        soc::DramBytes >> 20));
        break;
      case Ending::Panicked:
        end(GuestResult::Ending::Panicked, PanicStatus,
            fmt::format("kernel panic {}: {}", place, printable(outcome.panic_message)));
        break;
      case Ending::CheckFired:
        end(GuestResult::Ending::CheckFired, CheckFiredStatus,
            fmt::format("the program called its check function at {:#x}", outcome.pc));
        break;
      default:
        expect(outcome.ending == Ending::Running);
    }
    if (!expect(outcome.unsupported_count <= outcome.unsupported_calls.size())) return;
    for (const std::uint32_t number :
         std::span(outcome.unsupported_calls).first(outcome.unsupported_count)) {
      result_.unsupported_calls.push_back(system_call_name(number));
    }
  }

  void end(GuestResult::Ending ending, int status, std::string message) {
    result_.ending = ending;
    result_.exit_status = status;
    result_.message = std::move(message);
  }

  void read_files() {
    constexpr std::uint64_t Table = RecordsAddress + offsetof(Records, file_table);
    auto count = fetch<std::uint64_t>(Table + offsetof(FileTable, count));
    if (!expect(count >= StandardFiles && count <= MaxFiles)) count = StandardFiles;
    bytes_left_ = fetch<std::uint64_t>(Table + offsetof(FileTable, stored_bytes));
    if (!expect(bytes_left_ <= MaxStoredBytes)) bytes_left_ = MaxStoredBytes;

    for (std::uint64_t slot = StandardOutput; slot < count; ++slot) {
      const auto file = fetch<File>(Table + offsetof(FileTable, files) + slot * sizeof(File));
      if (slot == StandardOutput) {
        result_.standard_output = contents(file);
      } else if (slot == StandardError) {
        result_.standard_error = contents(file);
      } else if (file.written != 0 && file.name_length != 0 &&
                 expect(file.name_length <= MaxPathBytes)) {
        result_.written_files[{file.name.data(), file.name_length}] = contents(file);
      }
    }
  }

  bool is_present(PageNumber page) {
    return page != 0 && expect(page * PageBytes - soc::DramBase < soc::DramBytes);
  }

  PageList page_list(PageNumber page) {
    return is_present(page) ? fetch<PageList>(page * PageBytes) : PageList{};
  }

  std::string contents(const File& file) {
    if (file.size == 0 || !expect(file.size <= bytes_left_)) return {};
    bytes_left_ -= file.size;
    std::string bytes(file.size, '\0');
    const PageList root = page_list(file.root);
    PageList index{};
    for (std::uint64_t offset = 0; offset < file.size; offset += PageBytes) {
      const std::uint64_t number = offset / PageBytes;
      if (number % PagesPerIndex == 0) index = page_list(root[number / PagesPerIndex]);
      if (const PageNumber page = index[number % PagesPerIndex]; is_present(page)) {
        read_(page * PageBytes, {reinterpret_cast<std::uint8_t*>(&bytes[offset]),
                                 std::min(PageBytes, file.size - offset)});
      }
    }
    return bytes;
  }

  const ReadPhysical& read_;
  GuestResult result_;
  std::uint64_t bytes_left_ = 0;  // Bounds what a damaged size can make the host allocate.
};

}  // namespace

GuestResult read_guest_result(const ReadPhysical& read) { return ResultReader(read).read(); }

}  // namespace sim
