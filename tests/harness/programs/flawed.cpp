// Four threads smooth an array. Its argument names a flaw of its output, or a way to vary it.
#include <pthread.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace {

constexpr long Threads = 4;
constexpr long Share = 64;
std::string_view flaw;
std::array<double, Threads * Share> values;
pthread_barrier_t barrier;

[[gnu::noinline]] void report_corruption() { std::abort(); }

}  // namespace

namespace solver {

[[gnu::noipa]] void smooth(long thread, double weight) {
  for (int pass = 0; pass < 20; ++pass) {
    for (long at = thread * Share + 1; at < (thread + 1) * Share; ++at) {
      values[at] += weight * values[at - 1];
    }
  }
}

[[gnu::noipa]] void twin(int /*unused*/) {}
[[gnu::noipa]] void twin(double /*unused*/) {}

void* work(void* argument) {
  const long thread = reinterpret_cast<long>(argument);
  const double weight = 1.0 / static_cast<double>(thread + 7);
  pthread_barrier_wait(&barrier);
  smooth(thread, weight);
  if (flaw == "unordered") std::printf("thread %ld is done\n", thread);
  return nullptr;
}

}  // namespace solver

int main(int /*count*/, char** arguments) {
  flaw = arguments[1];
  std::printf("smoothing %ld values\n", Threads * Share);
  values.fill(1);
  pthread_barrier_init(&barrier, nullptr, Threads);
  std::array<pthread_t, Threads> threads{};
  for (long index = 1; index < Threads; ++index) {
    pthread_create(&threads.at(index), nullptr, solver::work, reinterpret_cast<void*>(index));
  }
  solver::work(nullptr);
  for (long index = 1; index < Threads; ++index) pthread_join(threads.at(index), nullptr);

  double sum = 0;
  for (const double value : values) sum += value;
  if (sum < 0 || flaw == "failing") report_corruption();
  if (flaw == "timed") std::printf("time (in us): %ld\n", std::clock());
  if (flaw != "mute") std::printf("sum %a\n", sum);
}
