#include <fcntl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <string>

#include "tests/firmware/programs/cases.h"

namespace {

int create(const char* path, int flags = 0) {
  return open(path, O_RDWR | O_CREAT | flags, S_IRUSR | S_IWUSR);
}

long size_of(const char* path) {
  struct stat status;
  return stat(path, &status) == 0 ? status.st_size : -1;
}

void copy_in_one_call(long size) {
  std::vector<char> data(size + 8);
  for (long at = 0; at < size; at += 509) data[at + 3] = static_cast<char>(at);
  const int file = create("large");
  SHOW(write(file, &data[3], size));
  auto* const copy = static_cast<char*>(std::malloc(size + 8));
  SHOW(pread(file, copy + 5, size + 3, 0));
  SHOW(std::memcmp(copy + 5, &data[3], size));
  std::free(copy);
  SHOW(ftruncate(file, 1000));
}

}  // namespace

CASE(standard_input) {
  long lines = 0;
  for (std::array<char, 100> line; std::fgets(line.data(), line.size(), stdin) != nullptr;) {
    if (++lines % 500 == 0) std::fputs(line.data(), stderr);
  }
  SHOW(lines);
}

CASE(input_and_output_files) {
  std::FILE* const input = std::fopen("./data/../data//input.txt", "r");
  std::FILE* const output = std::fopen("data/output.txt", "w");
  for (long value = 0; std::fscanf(input, "%ld", &value) == 1;)
    std::fprintf(output, "%lx\n", value);
  SHOW(std::ftell(input));
  SHOW(std::fclose(output));
  SHOW(write(open("data/input.txt", O_WRONLY | O_APPEND), "more", 4));
}

CASE(positions_and_holes) {
  const int file = create("holes");
  SHOW(write(file, "abcdef", 6));
  SHOW(lseek(file, 5'000'000, SEEK_CUR));
  SHOW(write(file, "z", 1));
  std::array<char, 8> buffer = {'x', 'x', 'x', 'x'};
  SHOW(pread(file, buffer.data(), buffer.size(), 4'999'999));
  SHOW(buffer[0] + buffer[7]);
  SHOW(ftruncate(file, 3));
  SHOW(ftruncate(file, 9000));
  SHOW(pwrite(file, "q", 1, 5));
  SHOW(lseek(file, -1, SEEK_END));
  SHOW(read(file, buffer.data(), buffer.size()));
  SHOW(read(file, buffer.data(), buffer.size()));
  SHOW(lseek(file, -1, SEEK_SET));

  std::vector<iovec> pieces(700, {const_cast<char*>("0123456789"), 7});
  SHOW(writev(file, pieces.data(), static_cast<int>(pieces.size())));
  pieces.assign(3, {buffer.data(), 2});
  lseek(file, 9001, SEEK_SET);
  SHOW(readv(file, pieces.data(), 3));
  SHOW(buffer[1]);
}

CASE(names_and_descriptors) {
  const int file = create("first");
  const int copy = dup(file);
  SHOW(write(file, "12", 2) + write(copy, "345", 3));
  SHOW(close(file));
  SHOW(close(file));
  SHOW(dup2(copy, 20));
  SHOW(fcntl(20, F_GETFL) & O_ACCMODE);
  SHOW(create("first", O_EXCL));
  SHOW(write(create("second"), "replaced", 8));
  SHOW(rename("first", "second"));
  SHOW(size_of("first"));
  SHOW(size_of("second"));
  SHOW(write(open("second", O_RDONLY), "x", 1));
  const int doomed = create("doomed");
  SHOW(unlink("doomed"));
  SHOW(access("doomed", F_OK));
  SHOW(write(doomed, "still here", 10));
  SHOW(open("", O_RDONLY));
  SHOW(syscall(SYS_write, copy, 16, 1));
  SHOW(syscall(SYS_write, copy, -4096L, 1));
  SHOW(isatty(STDOUT_FILENO));
  SHOW(write(open("/dev/null", O_WRONLY), "gone", 4));
  long zero = 1;
  SHOW(read(open("/dev/zero", O_RDONLY), &zero, sizeof zero));
  SHOW(zero);
  SHOW(std::fputs("temporary", std::tmpfile()) >= 0);
  std::fflush(stdout);
  SHOW(std::freopen("redirected", "w", stderr) != nullptr);
  std::fputs("to a file", stderr);
  std::fflush(stderr);
}

CASE(mapped_files) {
  const int file = open("data/input.txt", O_RDWR);
  const auto map = [file](int flags) {
    return static_cast<char*>(mmap(nullptr, 8192, PROT_READ | PROT_WRITE, flags, file, 4096));
  };
  char* const own = map(MAP_PRIVATE);
  char* const shared = map(MAP_SHARED);
  std::printf("%.20s\n", own + 4090);
  own[0] = 'P';
  shared[1] = 'S';
  SHOW(msync(shared, 8192, MS_SYNC));
  SHOW(pwrite(file, own, 1, 4100));
  std::printf("%.8s %.8s\n", own, shared);
}

CASE(every_alignment) {
  std::array<char, 200> source;
  for (std::size_t at = 0; at < source.size(); ++at) source[at] = static_cast<char>('!' + at % 89);
  const int file = create("alignments");
  for (int from = 0; from < 8; ++from) {
    for (int size = 0; size < 150; size += 1 + size / 20) {
      if (write(file, &source[from], size) != size) std::abort();
    }
  }
}

CASE(large_transfers) { copy_in_one_call(9'000'001); }
CASE(medium_transfers) { copy_in_one_call(200'001); }

CASE(threads_share_output) {
  in_parallel(8, [](int) {
    for (int line = 0; line < 200; ++line) {
      if (write(STDOUT_FILENO, "a whole line\n", 13) != 13) std::abort();
    }
  });
}

// The rest show what only this system does.

CASE(host_files_are_out_of_reach) {
  SHOW(open(Case::arguments[0], O_RDONLY));
  SHOW(write(create(Case::arguments[0]), "guest", 5));
}

CASE(storage_fills_up) {
  const int file = create("full");
  SHOW(ftruncate(file, 1L << 40));
  SHOW(ftruncate(file, 255 << 20));
  SHOW(pwrite(file, "x", 1, 256 << 20));
  SHOW(ftruncate(file, 0));
  int files = 1;
  while (close(create(std::to_string(files).c_str())) == 0) ++files;
  SHOW(files);
}

CASE(random_bytes) {
  std::array<long, 2> words{};
  SHOW(getrandom(words.data(), sizeof words, 0));
  std::printf("%lx %lx\n", words[0], words[1]);
}

CASE(unsupported_calls) {
  SHOW(fork());
  SHOW(syscall(SYS_chroot, "."));
  SHOW(syscall(SYS_chroot, "."));
  SHOW(syscall(5000));
}
