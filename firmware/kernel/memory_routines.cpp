// What the compiler expects of a C library. The cores handle misaligned words, so all move words.
#include <cstddef>
#include <cstdint>

namespace {
using Word [[gnu::aligned(1), gnu::may_alias]] = std::uint64_t;
constexpr std::size_t WordBytes = 8;
constexpr std::size_t BlockWords = 8;

// In assembly, since the compiler would split a word that it knows may be misaligned into bytes.
std::uint64_t load(const char* from) {
  std::uint64_t value;
  asm("ld %0, %1" : "=r"(value) : "m"(*reinterpret_cast<const Word*>(from)));
  return value;
}
void store(void* to, std::uint64_t value) {
  asm("sd %1, %0" : "=m"(*static_cast<Word*>(to)) : "r"(value));
}

// Visits [0, size) upwards, by words and then by bytes.
template <class OnWord, class OnByte>
[[gnu::always_inline]] inline void sweep(char* to, const char* from, std::size_t size,
                                         OnWord on_word, OnByte on_byte) {
  constexpr std::size_t BlockBytes = BlockWords * WordBytes;
  const char* const end = to + size;
  for (; to != end - size % BlockBytes; to += BlockBytes, from += BlockBytes) {
#pragma GCC unroll BlockWords
    for (std::size_t at = 0; at < BlockBytes; at += WordBytes) on_word(to + at, from + at);
  }
  for (; to != end - size % WordBytes; to += WordBytes, from += WordBytes) on_word(to, from);
  for (; to != end; ++to, ++from) on_byte(to, from);
}
}  // namespace

extern "C" {

void* memcpy(void* to, const void* from, std::size_t size) {
  sweep(
      static_cast<char*>(to), static_cast<const char*>(from), size,
      [](char* target, const char* source) { store(target, load(source)); },
      [](char* target, const char* source) { *target = *source; });
  return to;
}

void* memset(void* to, int value, std::size_t size) {
  const std::uint64_t word = static_cast<std::uint8_t>(value) * 0x0101'0101'0101'0101U;
  sweep(
      static_cast<char*>(to), static_cast<char*>(to), size,
      [word](char* target, const char*) { store(target, word); },
      [word](char* target, const char*) { *target = static_cast<char>(word); });
  return to;
}

void* memmove(void* to, const void* from, std::size_t size) {
  if (to <= from) return memcpy(to, from, size);
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  while (size >= WordBytes) {
    size -= WordBytes;
    store(target + size, load(source + size));
  }
  while (size-- > 0) target[size] = source[size];
  return to;
}

int memcmp(const void* left, const void* right, std::size_t size) {
  const auto* const first = static_cast<const std::uint8_t*>(left);
  const auto* const second = static_cast<const std::uint8_t*>(right);
  for (std::size_t at = 0; at < size; ++at) {
    if (first[at] != second[at]) return first[at] - second[at];
  }
  return 0;
}

}  // extern "C"
