// A program for the diagnosis tests. Its argument picks a behaviour, healthy or not.
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <string_view>

namespace {

constexpr long Threads = 4;
pthread_barrier_t barrier;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
std::atomic<long> tickets;
long total;
volatile long one = 1;

// Only the divider's result makes the address, and idle cores never divide.
long* divided(long* pointer) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<long*>(reinterpret_cast<long>(pointer) / one);
}

// A little of everything that a trace must hold as an input.
void* share(void* /*unused*/) {
  std::array<long, 1024> own{};
  double real = 1;
  for (int round = 0; round < 6; ++round) {
    for (long step = 0; step < 200; ++step) {
      *divided(&own[step * 5]) += step * step % 7;
      real = real * 0.75 + static_cast<double>(step);
      tickets.fetch_add(1);
    }
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const timespec nap{.tv_sec = 0, .tv_nsec = 500};
    nanosleep(&nap, nullptr);
    pthread_mutex_lock(&mutex);
    total += own[round * 5] + static_cast<long>(real);
    pthread_mutex_unlock(&mutex);
    pthread_barrier_wait(&barrier);
  }
  return nullptr;
}

void all_share() {
  pthread_barrier_init(&barrier, nullptr, Threads);
  std::array<pthread_t, Threads - 1> threads{};
  for (pthread_t& thread : threads) pthread_create(&thread, nullptr, share, nullptr);
  share(nullptr);
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
  total += tickets;
}

void divide_alone() {
  for (long step = 0; step < 3000; ++step) *divided(&total) += step;
}

void retry_until_right() {
  for (long step = 0; step < 500; ++step) {
    while (divided(&total) != &total) {
    }
  }
}

// The main thread computes pointers, and only another thread follows them.
std::atomic<long*> handed;
void hand_over() {
  constexpr int Pointers = 1000;
  const auto follow = [](void* /*unused*/) -> void* {
    for (int count = 0; count < Pointers; ++count) {
      while (handed == nullptr) {
      }
      ++*handed.exchange(nullptr);
    }
    return nullptr;
  };
  pthread_t thread{};
  pthread_create(&thread, nullptr, follow, nullptr);
  for (int count = 0; count < Pointers; ++count) {
    handed = divided(&total);
    while (handed != nullptr) {
    }
  }
  pthread_join(thread, nullptr);
}

// A pointer waits in s11 through one long loop, and is used only after it.
void keep_pointer() {
  asm volatile(
      "mv s11, %0; li t0, 80000; 1: addi t0, t0, -1; bnez t0, 1b; li t0, 7; sd t0, 0(s11)" ::"r"(
          &total)
      : "s11", "t0", "memory");
}

void rewrite_code() {
  constexpr std::uint32_t LoadImmediate = 0x513;
  constexpr std::uint32_t Return = 0x8067;
  auto* code = static_cast<std::uint32_t*>(
      mmap(nullptr, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  for (std::uint32_t value = 0; value < 1000; ++value) {
    code[0] = LoadImmediate | value << 20;
    code[1] = Return;
    asm volatile("fence.i" ::: "memory");
    total += reinterpret_cast<long (*)()>(code)();
  }
}

}  // namespace

int main(int /*count*/, char** arguments) {
  const std::string_view behaviour = arguments[1];
  write(STDOUT_FILENO, "begun\n", 6);
  if (behaviour == "share") all_share();
  if (behaviour == "divide") divide_alone();
  if (behaviour == "retry") retry_until_right();
  if (behaviour == "hand_over") hand_over();
  if (behaviour == "keep_pointer") keep_pointer();
  if (behaviour == "rewrite_code") rewrite_code();
  if (behaviour == "null_pointer") total = *handed;
  if (behaviour == "illegal_instruction") asm volatile("unimp");
  if (behaviour == "deadlock") {
    pthread_mutex_lock(&mutex);
    pthread_mutex_lock(&mutex);
  }
  std::printf("%ld\n", total);
}
