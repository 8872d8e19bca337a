// Shows all that it was given, copies the file in its first argument to its second, and exits with
// its count of arguments. With none, it crashes.
#include <array>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  std::array<char, 64> text{};
  std::FILE* from = std::fopen(argv[1], "r");
  std::fputs(std::fgets(text.data(), text.size(), from), std::fopen(argv[2], "w"));
  std::printf("%s %s", std::getenv("GREETING"), std::fgets(text.data(), text.size(), stdin));
  std::fputs("done\n", stderr);
  return argc;
}
