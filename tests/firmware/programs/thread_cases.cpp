#include <linux/futex.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cfenv>
#include <cstdlib>
#include <ctime>

#include "tests/firmware/programs/cases.h"

namespace {

timespec soon(clockid_t clock) {
  timespec time;
  clock_gettime(clock, &time);
  time.tv_nsec += 300'000;
  time.tv_sec += time.tv_nsec / 1'000'000'000;
  time.tv_nsec %= 1'000'000'000;
  return time;
}

long nanoseconds() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

void count_under_mutex(int threads, int rounds) {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, threads);
  static thread_local long own = 7;
  long total = 0;
  in_parallel(threads, [&](int index) {
    for (int round = 0; round < rounds; ++round) {
      own += index;
      pthread_mutex_lock(&mutex);
      total += own;
      pthread_mutex_unlock(&mutex);
      if (round % 16 == 0) pthread_barrier_wait(&barrier);
    }
  });
  SHOW(total);
}

}  // namespace

CASE(mutexes_and_barriers) { count_under_mutex(4, 2000); }
CASE(a_few_mutexes) { count_under_mutex(6, 40); }
CASE(hundreds_of_threads) { count_under_mutex(300, 40); }

// Ends only if threads that never wait are preempted. Each keeps FP state of its own meanwhile.
CASE(spinning_threads_take_turns) {
  constexpr int Threads = 7;
  constexpr std::array Roundings = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  std::atomic<int> turn = 0;
  std::array<double, Threads> sums{};
  in_parallel(Threads, [&](int index) {
    std::fesetround(Roundings[index % Roundings.size()]);
    double sum = index;
    for (int mine = Threads - 1 - index; mine < 2 * Threads; mine += Threads) {
      while (turn != mine) continue;
      sum = sum / 3 + 0.1 * turn++;
    }
    sums[index] = sum;
  });
  std::fesetround(FE_TONEAREST);
  for (const double sum : sums) std::printf("%a\n", sum);
}

CASE(threads_come_and_go) {
  std::atomic<long> total = 0;
  for (int round = 0; round < 400; ++round) {
    in_parallel(5, [&](int index) {
      std::array<volatile char, 100'000> deep;
      deep.front() = static_cast<char>(index);
      void* const volatile block = std::malloc(1000);
      total += deep.front() + (gettid() == getpid() ? 1 : 0);
      std::free(block);
    });
  }
  SHOW(total);
}

CASE(condition_variables) {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
  int turn = 0;
  in_parallel(9, [&](int index) {
    pthread_mutex_lock(&mutex);
    for (int mine = index; mine < 45; mine += 9) {
      while (turn != mine) pthread_cond_wait(&changed, &mutex);
      std::printf("%d:%d ", index, turn++);
      pthread_cond_broadcast(&changed);
      sched_yield();
    }
    pthread_mutex_unlock(&mutex);
  });
}

CASE(timeouts) {
  sem_t never;
  sem_init(&never, 0, 0);
  for (const clockid_t clock : {CLOCK_REALTIME, CLOCK_MONOTONIC}) {
    const long start = nanoseconds();
    const timespec deadline = soon(clock);
    SHOW(sem_clockwait(&never, clock, &deadline));
    SHOW(nanoseconds() - start >= 300'000);
  }
  std::atomic<int> slept_enough = 0;
  in_parallel(8, [&](int index) {
    const long start = nanoseconds();
    const long microseconds = (index * 5 % 8 + 1) * 100L;
    usleep(microseconds);
    slept_enough += nanoseconds() - start >= microseconds * 1000 ? 1 : 0;
  });
  SHOW(slept_enough);
  const timespec invalid = {0, -1};
  SHOW(nanosleep(&invalid, nullptr));
}

CASE(raw_futexes) {
  std::array<int, 2> words{};
  const auto futex = [](int& word, int operation, int value, long count = 0, int* other = nullptr) {
    return syscall(SYS_futex, &word, operation | FUTEX_PRIVATE_FLAG, value, count, other, 0);
  };
  SHOW(futex(words[0], FUTEX_WAIT, 1));
  SHOW(futex(words[0], FUTEX_WAKE, 1));
  in_parallel(4, [&](int index) {
    if (index != 0) return static_cast<void>(futex(words[0], FUTEX_WAIT, 0));
    for (long moved = 0; moved < 3; sched_yield()) {
      moved += futex(words[0], FUTEX_CMP_REQUEUE, 0, 3, &words[1]);
    }
    SHOW(futex(words[0], FUTEX_WAKE, 9));
    SHOW(futex(words[1], FUTEX_WAKE, 2));
    SHOW(futex(words[1], FUTEX_WAKE, 9));
  });
}

CASE(cancellation) {
  struct Announcer {
    ~Announcer() { std::puts("unwound"); }
  };
  const pthread_t thread = start_thread([] {
    const Announcer announcer;
    pause();
  });
  usleep(2000);
  pthread_cancel(thread);
  void* result = nullptr;
  pthread_join(thread, &result);
  SHOW(result == PTHREAD_CANCELED);
}

CASE(first_thread_ends_first) {
  start_thread([first = pthread_self()] {
    pthread_join(first, nullptr);
    std::puts("done");
  });
  pthread_exit(nullptr);
}

CASE(exit_from_another_thread) {
  in_parallel(6, [](int index) {
    if (index == 5) std::exit(42);
    for (const std::atomic<bool> never = false; !never;) continue;
  });
}

// The rest depend on the machine, or need what qemu-riscv64 lacks.

CASE(threads_spread_over_cores) {
  std::atomic<unsigned long> seen = 0;
  std::atomic<int> arrived = 0;
  const int cores = get_nprocs();
  in_parallel(cores, [&](int) {
    seen |= 1UL << sched_getcpu();
    for (++arrived; arrived != cores;) continue;
  });
  std::printf("%d of %d\n", __builtin_popcountl(seen), cores);
}

CASE(affinity) {
  std::atomic<int> misplaced = 0;
  in_parallel(9, [&](int index) {
    for (int move = 0; move < 5; ++move) {
      cpu_set_t set;
      CPU_ZERO(&set);
      CPU_SET((index + move) % 3, &set);
      sched_setaffinity(0, sizeof set, &set);
      usleep(10);
      misplaced += sched_getcpu() != (index + move) % 3 ? 1 : 0;
    }
  });
  SHOW(misplaced);
}

CASE(robust_mutex) {
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_t mutex;
  pthread_mutex_init(&mutex, &attributes);
  pthread_join(start_thread([&] { pthread_mutex_lock(&mutex); }), nullptr);
  std::puts(strerrorname_np(pthread_mutex_lock(&mutex)));
}

CASE(too_many_threads) {
  int count = 1;
  const auto sleeper = [](void*) -> void* { return reinterpret_cast<void*>(pause()); };
  for (pthread_t thread; pthread_create(&thread, nullptr, sleeper, nullptr) == 0;) ++count;
  SHOW(count);
}

CASE(deadlock) { pause(); }
