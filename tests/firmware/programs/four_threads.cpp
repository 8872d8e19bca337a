// Four threads that meet at a barrier once and add up under a mutex.
#include <pthread.h>

#include <array>
#include <cstdio>

namespace {

constexpr long Threads = 4;
pthread_barrier_t barrier;
pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
long total;

void* work(void* argument) {
  long sum = 0;
  pthread_barrier_wait(&barrier);
  for (long step = reinterpret_cast<long>(argument); step < 40'000; step += Threads) {
    sum += step * step ^ step;
  }
  pthread_mutex_lock(&mutex);
  total += sum;
  pthread_mutex_unlock(&mutex);
  return nullptr;
}

}  // namespace

int main() {
  pthread_barrier_init(&barrier, nullptr, Threads);
  std::array<pthread_t, Threads> threads{};
  for (long index = 1; index < Threads; ++index) {
    pthread_create(&threads[index], nullptr, work, reinterpret_cast<void*>(index));
  }
  work(nullptr);
  for (long index = 1; index < Threads; ++index) pthread_join(threads[index], nullptr);
  std::printf("%ld\n", total);
}
