// Four threads that add up a short table: a whole run of it takes a fraction of a second.
#include <pthread.h>

#include <array>
#include <cstdio>

namespace {

constexpr long Threads = 4;
std::array<unsigned long, 256> table;
std::array<unsigned long, Threads> sums;

void* work(void* argument) {
  const long thread = reinterpret_cast<long>(argument);
  for (unsigned long step = 0; step < 1000; ++step) {
    sums.at(thread) = sums.at(thread) * 3 + table.at((step * 7 + thread) % table.size());
  }
  return nullptr;
}

}  // namespace

int main() {
  for (unsigned long index = 0; index < table.size(); ++index) table.at(index) = index * index;
  std::array<pthread_t, Threads> threads{};
  for (long index = 1; index < Threads; ++index) {
    pthread_create(&threads.at(index), nullptr, work, reinterpret_cast<void*>(index));
  }
  work(nullptr);
  for (long index = 1; index < Threads; ++index) pthread_join(threads.at(index), nullptr);
  std::printf("%lx\n", sums[0] ^ sums[1] ^ sums[2] ^ sums[3]);
}
