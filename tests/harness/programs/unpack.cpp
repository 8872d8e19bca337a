// A decoder of run lengths: turns the file `runs`, of counts and grey values, into a PGM.
#include <cstdio>

int main() {
  std::FILE* const runs = std::fopen("runs", "r");
  std::printf("P5 100 100 255\n");
  for (int count = 0, grey = 0; std::fscanf(runs, "%d %d", &count, &grey) == 2;) {
    while (count-- > 0) std::putchar(grey);
  }
  return std::feof(runs) != 0 ? 0 : 1;
}
