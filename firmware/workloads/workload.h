// What the workloads share: their sizes, their threads, and the hash behind inputs and digests.
#pragma once

#include <pthread.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>

namespace workload {

inline constexpr int Threads = 4;

// Picks from the small, medium and large setting by the first argument, or ends the program with
// its usage. At most `extra_arguments` may follow the size.
template <class Setting>
Setting choose_size(std::span<char*> arguments, const std::array<Setting, 3>& settings,
                    std::size_t extra_arguments, const char* usage) {
  constexpr std::array<std::string_view, 3> Names = {"small", "medium", "large"};
  if (arguments.size() < 2) return settings[0];
  for (std::size_t i = 0; i < Names.size(); ++i) {
    if (Names[i] == arguments[1] && arguments.size() <= 2 + extra_arguments) return settings[i];
  }
  std::fprintf(stderr, "usage: %s\n", usage);
  std::exit(2);
}

// Ends the program from any thread.
[[noreturn]] inline void fail(const char* subject, const char* problem) {
  std::fprintf(stderr, "%s: %s\n", subject, problem);
  std::_Exit(1);
}

// Calls `job.work(thread)` on every thread, the caller's being thread 0, and waits for them all.
template <class Job>
void run_threads(Job& job) {
  struct Worker {
    Job* job;
    int thread;
    pthread_t handle;
  };
  const auto start = [](void* argument) -> void* {
    const auto* worker = static_cast<Worker*>(argument);
    worker->job->work(worker->thread);
    return nullptr;
  };
  std::array<Worker, Threads - 1> workers{};
  int thread = 0;
  for (Worker& worker : workers) {
    worker = {&job, ++thread, {}};
    if (const int error = pthread_create(&worker.handle, nullptr, start, &worker); error != 0) {
      fail("cannot start a thread", std::strerror(error));
    }
  }
  job.work(0);
  for (const Worker& worker : workers) pthread_join(worker.handle, nullptr);
}

class Barrier {
 public:
  Barrier() { pthread_barrier_init(&barrier_, nullptr, Threads); }
  Barrier(const Barrier&) = delete;
  Barrier& operator=(const Barrier&) = delete;
  ~Barrier() { pthread_barrier_destroy(&barrier_); }

  void wait() { pthread_barrier_wait(&barrier_); }

 private:
  pthread_barrier_t barrier_{};
};

// Each step is one-to-one in both arguments, so changing any one word changes a digest.
constexpr std::uint64_t mix(std::uint64_t digest, std::uint64_t word) {
  const std::uint64_t product = (digest ^ word) * 0x9e37'79b9'7f4a'7c15;
  return product ^ (product >> 32);
}

inline std::uint64_t mix(std::uint64_t digest, std::span<const std::uint8_t> bytes) {
  constexpr std::size_t WordBytes = sizeof(std::uint64_t);
  for (; bytes.size() >= WordBytes; bytes = bytes.subspan(WordBytes)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), WordBytes);
    digest = mix(digest, word);
  }
  for (const std::uint8_t byte : bytes) digest = mix(digest, byte);
  return digest;
}

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(mix(seed, 1)) {}

  // In [0, 1).
  double next() {
    state_ = mix(state_, 1);
    return static_cast<double>(state_ >> 11) * 0x1p-53;
  }
  // In [-1, 1).
  float offset() { return static_cast<float>((2 * next()) - 1); }
  int below(int bound) { return static_cast<int>(next() * bound); }

 private:
  std::uint64_t state_;
};

}  // namespace workload
