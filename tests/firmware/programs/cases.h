// A test program is a set of cases, chosen by its first argument. A case prints what it observes,
// for comparison with what it prints on another system.
#pragma once

#include <pthread.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

struct Case {
  Case(const char* case_name, void (*case_body)()) : name(case_name), body(case_body), next(first) {
    first = this;
  }

  const char* name;
  void (*body)();
  const Case* next;
  static inline const Case* first = nullptr;
  static inline char** arguments = nullptr;  // Those after the case's name.
};

#define CASE(name)                            \
  static void name();                         \
  static const Case name##_case(#name, name); \
  static void name()

// Prints an integer expression, and errno if it is -1.
#define SHOW(...) show(#__VA_ARGS__, (long)(__VA_ARGS__))

inline void show(const char* expression, long value) {
  std::printf("%s = %ld %s\n", expression, value, value == -1 ? strerrorname_np(errno) : "");
}

template <class Body>
pthread_t start_thread(Body body) {
  pthread_t thread;
  const auto run = [](void* owned) -> void* {
    Body local = *static_cast<Body*>(owned);
    delete static_cast<Body*>(owned);
    local();
    return nullptr;
  };
  if (const int error = pthread_create(&thread, nullptr, run, new Body(body))) SHOW(error);
  return thread;
}

// Runs body(0) to body(count - 1) at once, the first on the calling thread.
template <class Body>
void in_parallel(int count, Body body) {
  std::vector<pthread_t> threads;
  for (int index = 1; index < count; ++index) threads.push_back(start_thread([=] { body(index); }));
  body(0);
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
}
