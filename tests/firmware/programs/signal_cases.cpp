#include <semaphore.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <cstdlib>

#include "tests/firmware/programs/cases.h"

namespace {

std::atomic<int> handled;

void handle(int signal, void (*handler)(int, siginfo_t*, void*), int flags = 0) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | flags;
  sigaction(signal, &action, nullptr);
}

void count(int /*signal*/, siginfo_t* /*info*/, void* /*context*/) { ++handled; }

sigset_t set_of(std::initializer_list<int> signals) {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : signals) sigaddset(&set, signal);
  return set;
}

void alarm_in(long microseconds, long period = 0) {
  const itimerval setting = {{0, period}, {0, microseconds}};
  setitimer(ITIMER_REAL, &setting, nullptr);
}

int recurse(int depth) {
  std::array<volatile char, 1000> frame;
  frame[0] = static_cast<char>(depth);
  return depth < 0 ? 0 : recurse(depth + 1) ^ frame[0];
}

void announce() {
  std::puts("about to crash");
  std::fflush(stdout);
}

int* volatile null_pointer;

}  // namespace

CASE(handlers_and_masks) {
  handle(SIGUSR1, [](int signal, siginfo_t* info, void*) {
    std::printf("signal %d, code %d, own %d\n", signal, info->si_code, info->si_pid == getpid());
    std::raise(SIGUSR2);
    SHOW(handled);
  });
  handle(SIGUSR2, count);
  std::raise(SIGUSR1);
  const sigset_t first = set_of({SIGUSR1});
  sigprocmask(SIG_BLOCK, &first, nullptr);
  kill(getpid(), SIGUSR1);
  sigset_t pending;
  sigpending(&pending);
  SHOW(sigismember(&pending, SIGUSR1));
  const sigset_t none = set_of({});
  SHOW(sigsuspend(&none));
  std::raise(SIGUSR1);
  std::puts("blocked again");
  sigprocmask(SIG_UNBLOCK, &first, nullptr);
  std::signal(SIGUSR1, SIG_IGN);
  std::raise(SIGUSR1);
  std::raise(SIGCHLD);
  SHOW(std::signal(SIGKILL, SIG_IGN));
}

CASE(handler_mends_a_fault) {
  static auto* const page = static_cast<volatile int*>(
      mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  handle(SIGSEGV, [](int, siginfo_t* info, void*) {
    SHOW(info->si_addr == page + 3);
    SHOW(info->si_code);
    mprotect(const_cast<int*>(page), 4096, PROT_READ | PROT_WRITE);
  });
  page[3] = 5;
  SHOW(page[3]);
  handle(SIGTRAP, [](int, siginfo_t*, void* context) {
    static_cast<ucontext_t*>(context)->uc_mcontext.__gregs[REG_PC] += 2;
  });
  asm volatile("c.ebreak");
}

CASE(handlers_leave_registers_alone) {
  handle(SIGALRM, [](int, siginfo_t*, void*) {
    std::fesetround(FE_UPWARD);
    asm volatile(".irp n, 0,1,2,3,4,5,6,7,10,11,12,13,14,15\n fmv.d.x f\\n, zero\n .endr");
    ++handled;
  });
  alarm_in(100, 100);
  bool all_equal = true;
  for (volatile double first = 0; handled < 10;) {
    double sum = 0;
    asm volatile("" : "+f"(sum));
    for (int step = 1; step < 5000; ++step) sum += 1.0 / step;
    if (first == 0) first = sum;
    all_equal = all_equal && sum == first;
  }
  alarm_in(0);
  SHOW(all_equal);
}

CASE(signals_interrupt_waits) {
  static sem_t semaphore;
  sem_init(&semaphore, 0, 0);
  handle(SIGALRM, count);
  alarm_in(1000, 1000);
  timespec time = {100, 0};
  SHOW(nanosleep(&time, &time));
  SHOW(time.tv_sec > 90 && time.tv_sec <= 100);
  SHOW(sem_wait(&semaphore));
  SHOW(pause());
  alarm_in(0);
  handle(SIGALRM, [](int, siginfo_t*, void*) { sem_post(&semaphore); }, SA_RESTART);
  alarm_in(1000);
  SHOW(sem_wait(&semaphore));
}

CASE(signals_between_threads) {
  handle(SIGUSR1, count);
  const sigset_t second = set_of({SIGUSR2});
  sigprocmask(SIG_BLOCK, &second, nullptr);
  const pthread_t spinner = start_thread([] {
    while (handled == 0) continue;
  });
  const pthread_t waiter = start_thread([&] { SHOW(sigwaitinfo(&second, nullptr)); });
  usleep(50);
  pthread_kill(spinner, SIGUSR1);
  kill(getpid(), SIGUSR2);
  pthread_join(spinner, nullptr);
  pthread_join(waiter, nullptr);
  const timespec brief = {0, 1000};
  SHOW(sigtimedwait(&second, nullptr, &brief));
}

CASE(overflow_on_alternate_stack) {
  static std::array<char, 65536> memory;
  const stack_t stack = {memory.data(), 0, memory.size()};
  SHOW(sigaltstack(&stack, nullptr));
  handle(
      SIGSEGV,
      [](int, siginfo_t*, void*) {
        stack_t now;
        sigaltstack(nullptr, &now);
        SHOW(now.ss_flags);
        std::puts("done");
        std::exit(0);
      },
      SA_ONSTACK);
  SHOW(recurse(0));
}

CASE(aborts) {
  announce();
  std::abort();
}

CASE(follows_null) {
  announce();
  in_parallel(2, [](int index) {
    if (index == 1) *null_pointer = 1;
  });
}

CASE(overflows_stack) {
  announce();
  handle(SIGSEGV, count);  // It has no stack to run on.
  SHOW(recurse(0));
}

CASE(overflows_thread_stack) {
  announce();
  pthread_join(start_thread([] { SHOW(recurse(0)); }), nullptr);
}

CASE(writes_to_code) {
  announce();
  *static_cast<volatile char*>(__builtin_return_address(0)) = 0;
}

CASE(reads_kernel_memory) {
  announce();
  SHOW(*reinterpret_cast<volatile long*>(0xffff'ffc0'8010'0000));
}

CASE(runs_illegal_instruction) {
  announce();
  asm volatile("unimp");
}

CASE(terminates_itself) {
  announce();
  kill(getpid(), SIGTERM);
  pause();
}
