// What larger programs lean on: the C++ library, libm and OpenMP.
#include <unistd.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <thread>

#include "tests/firmware/programs/cases.h"

CASE(arguments_and_environment) {
  for (char** argument = Case::arguments; *argument != nullptr; ++argument) {
    std::cout << '[' << *argument << "]\n";
  }
  std::cout << std::getenv("GREETING") << ' ' << getpagesize() << '\n';
}

CASE(streams) {
  long sum = 0;
  for (long value = 0; std::cin >> value;) sum += value;
  std::ofstream("sum.txt") << std::setw(20) << sum << ' ' << std::scientific << sum / 7.0 << '\n';
  std::cout << std::ifstream("sum.txt").rdbuf() << std::flush;
  std::cerr << std::ifstream("absent").is_open() << '\n';
}

CASE(exceptions) {
  std::thread([] {
    try {
      std::cout << std::stoi("not a number");
    } catch (const std::invalid_argument& error) {
      std::cout << "caught " << error.what() << '\n';
    }
  }).join();
}

CASE(uncaught_exception) {
  std::cout << "about to crash" << std::endl;
  throw std::runtime_error("nobody catches this");
}

CASE(mathematics) {
  for (int step = 1; step < 200; ++step) {
    const double x = step * 0.37;
    std::printf("%a %a %a %a %La\n", std::sin(x), std::pow(x, -1.3), std::lgamma(x),
                std::exp(static_cast<float>(-x)), std::sqrt(static_cast<long double>(x)));
  }
}

CASE(sorting) {
  std::vector<int> values(5000);
  for (int& value : values) value = std::rand();
  std::qsort(values.data(), values.size(), sizeof(int), [](const void* left, const void* right) {
    return *static_cast<const int*>(left) - *static_cast<const int*>(right);
  });
  SHOW(values[2500]);
}

CASE(openmp) {
  for (const int threads : {4, 10}) {
    long sum = 0;
    int tasks = 0;
#pragma omp parallel num_threads(threads)
    {
#pragma omp for schedule(dynamic, 16) reduction(+ : sum)
      for (long value = 0; value < 5000; ++value) sum += value * value % 11;
#pragma omp task
#pragma omp critical
      ++tasks;
    }
    std::cout << sum << ' ' << tasks << '\n';
  }
}
