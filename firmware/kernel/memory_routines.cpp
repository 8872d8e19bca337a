// What the compiler expects of a C library. All words are aligned: the cores do a misaligned access
// only when it is the oldest instruction, so its cache misses would come one at a time.
#include <cstddef>
#include <cstdint>
#include <utility>

namespace {

using Word = std::uint64_t;
constexpr std::size_t WordBytes = sizeof(Word);

std::size_t misalignment(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer) % WordBytes;
}

// Stores next_word() to each of the words that fit. Returns how many bytes that was.
template <class NextWord>
[[gnu::always_inline]] inline std::size_t fill_words(char* to, std::size_t size,
                                                     NextWord next_word) {
  constexpr std::size_t BlockWords = 8;
  const std::size_t count = size / WordBytes;
  auto* word = reinterpret_cast<Word*>(to);
  Word* const end = word + count;
  for (; word != end - count % BlockWords; word += BlockWords) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      ((word[Index] = next_word()), ...);
    }(std::make_index_sequence<BlockWords>());
  }
  while (word != end) *word++ = next_word();
  return count * WordBytes;
}

// `to` is aligned. It reads only words that hold a byte of the source.
std::size_t copy_words(char* to, const char* from, std::size_t size) {
  const std::size_t shift = 8 * misalignment(from);
  const auto* source = reinterpret_cast<const Word*>(from - misalignment(from));
  if (shift == 0) return fill_words(to, size, [&] { return *source++; });
  Word held = *source++;
  return fill_words(to, size, [&] {
    const Word low = held >> shift;
    held = *source++;
    return low | held << (64 - shift);
  });
}

}  // namespace

extern "C" {

void* memcpy(void* to, const void* from, std::size_t size) {
  auto* const target = static_cast<char*>(to);
  const auto* const source = static_cast<const char*>(from);
  std::size_t at = 0;
  if (size >= WordBytes) {
    for (; misalignment(target + at) != 0; ++at) target[at] = source[at];
    at += copy_words(target + at, source + at, size - at);
  }
  for (; at < size; ++at) target[at] = source[at];
  return to;
}

void* memset(void* to, int value, std::size_t size) {
  auto* const target = static_cast<char*>(to);
  const Word word = static_cast<std::uint8_t>(value) * 0x0101'0101'0101'0101U;
  std::size_t at = 0;
  for (; at < size && misalignment(target + at) != 0; ++at) target[at] = static_cast<char>(value);
  at += fill_words(target + at, size - at, [word] { return word; });
  for (; at < size; ++at) target[at] = static_cast<char>(value);
  return to;
}

void* memmove(void* to, const void* from, std::size_t size) {
  if (to <= from) return memcpy(to, from, size);
  const auto copy_downwards = [&]<class T>() {
    const auto* source = static_cast<const T*>(from) + size / sizeof(T);
    for (T* target = static_cast<T*>(to) + size / sizeof(T); target != to;) *--target = *--source;
  };
  if (misalignment(to) == 0 && misalignment(from) == 0 && size % WordBytes == 0) {
    copy_downwards.operator()<Word>();
  } else {
    copy_downwards.operator()<char>();
  }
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
