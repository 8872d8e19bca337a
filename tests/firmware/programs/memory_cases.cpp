#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <random>

#include "tests/firmware/programs/cases.h"

namespace {

constexpr long Page = 4096;
constexpr long Mebibyte = 1 << 20;
constexpr int ReadWrite = PROT_READ | PROT_WRITE;

char* map(long size, int protection = ReadWrite, void* at = nullptr, int flags = 0) {
  return static_cast<char*>(mmap(at, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0));
}

char* remap(char* old, long old_size, long new_size, int flags = MREMAP_MAYMOVE,
            void* to = nullptr) {
  return static_cast<char*>(mremap(old, old_size, new_size, flags, to));
}

void fill(volatile char* memory, long size) {
  for (long at = 0; at < size; at += Page) memory[at] = static_cast<char>(at / Page % 100 + 1);
}

long checksum(const volatile char* memory, long size) {
  long sum = 0;
  for (long at = 0; at < size; at += Page) sum = (sum * 31 + memory[at]) % 1'000'003;
  return sum;
}

thread_local sigjmp_buf recovery;

// Whether `access` gets through.
template <class Access>
bool survives(Access access) {
  std::signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
  if (sigsetjmp(recovery, 1) != 0) return false;
  access();
  return true;
}

}  // namespace

CASE(mappings) {
  char* const memory = map(8 * Mebibyte);
  fill(memory, 8 * Mebibyte);
  SHOW(munmap(memory + Mebibyte, 3 * Mebibyte));
  SHOW(survives([&] { checksum(memory + Mebibyte, Page); }));
  SHOW(mprotect(memory, 2 * Mebibyte, PROT_READ));
  SHOW(map(4 * Mebibyte, ReadWrite, memory + Mebibyte, MAP_FIXED) - memory);
  SHOW(checksum(memory, 8 * Mebibyte));
  SHOW(mprotect(memory, 8 * Mebibyte, PROT_NONE));
  SHOW(survives([&] { checksum(memory, Page); }));
  SHOW(mprotect(memory, 8 * Mebibyte, PROT_READ));
  SHOW(survives([&] { fill(memory, Page); }));
  SHOW(checksum(memory, 8 * Mebibyte));
  SHOW(mprotect(memory, 8 * Mebibyte, ReadWrite));
  SHOW(madvise(memory + 6 * Mebibyte, Mebibyte, MADV_DONTNEED));
  SHOW(checksum(memory, 8 * Mebibyte));
  SHOW(map(0));
  SHOW(map(1L << 60));
  SHOW(munmap(memory + 1, Page));
  SHOW(std::malloc(1L << 50) == nullptr);
}

CASE(remapping) {
  char* memory = map(4 * Mebibyte);
  fill(memory, 4 * Mebibyte);
  SHOW(remap(memory, 2 * Mebibyte, 3 * Mebibyte, 0));
  memory = remap(memory, 3 * Mebibyte, 9 * Mebibyte);
  SHOW(checksum(memory, 9 * Mebibyte));
  SHOW(remap(memory, 9 * Mebibyte, Mebibyte, 0) == memory);
  SHOW(remap(memory, Mebibyte, 2 * Mebibyte, 0) == memory);
  char* const target = map(4 * Mebibyte);
  fill(target, 4 * Mebibyte);
  SHOW(remap(memory, 2 * Mebibyte, Mebibyte / 2, MREMAP_MAYMOVE | MREMAP_FIXED, target + Page) -
       target);
  SHOW(checksum(target, 4 * Mebibyte));
  SHOW(survives([&] { checksum(memory, Page); }));
}

// Every call, at random, on one stretch of pages.
CASE(random_mapping_calls) {
  constexpr long Pages = 1200;
  char* const arena = map(Pages * Page, PROT_NONE);
  std::minstd_rand random(1);
  for (int step = 0; step < 1500; ++step) {
    const long first = random() % Pages;
    const long size = (random() % std::min(Pages - first, step % 5 == 0 ? Pages : 40) + 1) * Page;
    char* const begin = arena + first * Page;
    const int protection = std::array{PROT_NONE, PROT_READ, ReadWrite, ReadWrite}[random() % 4];
    switch (random() % 6) {
      case 0:
        map(size, protection, begin, MAP_FIXED);
        break;
      case 1:
        mprotect(begin, size, protection);
        break;
      case 2:
        mprotect(begin, size, ReadWrite);
        madvise(begin, size, MADV_DONTNEED);
        break;
      case 3:
        survives([&] { fill(begin, size); });
        break;
      default:
        if (!survives([&] { std::printf("%ld ", checksum(begin, size)); })) std::printf("- ");
    }
  }
}

CASE(heap_and_large_bss) {
  static std::array<char, 200 * Mebibyte> zeros;
  fill(&zeros[150 * Mebibyte], Mebibyte);
  SHOW(checksum(&zeros[149 * Mebibyte], 3 * Mebibyte));
  std::fflush(stdout);
  auto* const start = static_cast<char*>(sbrk(2 * Mebibyte));
  fill(start, 2 * Mebibyte);
  sbrk(-Mebibyte);
  sbrk(Mebibyte);
  SHOW(checksum(start + Page, Mebibyte / 2));
  SHOW(checksum(start + Mebibyte + Page, Mebibyte / 2));
}

CASE(freed_pages_come_back_zeroed) {
  long dirt = 0;
  for (int round = 0; round < 12; ++round) {
    char* const memory = map(8 * Mebibyte);
    dirt += checksum(memory, 8 * Mebibyte);
    fill(memory, 8 * Mebibyte);
    munmap(memory, 8 * Mebibyte);
  }
  SHOW(dirt);
}

// Readers keep translations while the pages are replaced: a stale one would show an old page.
template <class Meet>
static void replace_pages_under_readers(int threads, Meet meet) {
  constexpr long Size = 8 * Page;
  char* const memory = map(Size);
  std::atomic<int> stale = 0;
  in_parallel(threads, [&](int index) {
    for (char round = 1; round <= 6; ++round) {
      if (index == 0) {
        madvise(memory, Size, MADV_DONTNEED);
        for (long at = 0; at < Size; at += Page) memory[at] = round;
      }
      meet();
      for (long at = 0; at < Size; at += Page) stale += memory[at] != round ? 1 : 0;
      meet();
    }
  });
  SHOW(stale);
}

CASE(shootdown_of_busy_cores) {
  constexpr int Threads = 4;
  std::atomic<int> arrivals = 0;
  replace_pages_under_readers(Threads, [&] {
    const int complete = (arrivals++ / Threads + 1) * Threads;
    while (arrivals < complete) continue;
  });
}

CASE(shootdown_of_idle_cores) {
  constexpr int Threads = 4;
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, Threads);
  replace_pages_under_readers(Threads, [&] {
    pthread_barrier_wait(&barrier);
    if (gettid() == getpid()) usleep(10);  // The others are asleep again by then.
  });
}

CASE(generated_code) {
  constexpr std::uint32_t LoadA0 = 0x0000'0513;
  constexpr std::uint32_t Return = 0x0000'8067;
  char* const code = map(Page, ReadWrite | PROT_EXEC);
  for (std::uint32_t value = 1; value < 4; ++value) {
    const std::array words = {LoadA0 | value << 20, Return};
    std::memcpy(code, words.data(), sizeof words);
    __builtin___clear_cache(code, code + sizeof words);
    SHOW(reinterpret_cast<int (*)()>(code)());
  }
}

CASE(out_of_memory) {
  constexpr long Size = 2048 * Mebibyte;
  const volatile char* const memory = map(Size, ReadWrite, nullptr, MAP_NORESERVE);
  SHOW(checksum(memory, Size));
}
