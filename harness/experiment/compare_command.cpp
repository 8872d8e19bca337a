#include "harness/experiment/compare_command.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "sim/guest/program.h"

namespace harness {
namespace {

namespace fs = std::filesystem;

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(fs::temp_directory_path() / "mswat-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot make " + path_ + "; set TMPDIR");
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path operator/(const char* name) const { return fs::path(path_) / name; }

 private:
  std::string path_;
};

// Inside the folder, wherever the guest's path points.
fs::path place_of(const fs::path& folder, const fs::path& guest_path) {
  fs::path place = folder / "files";
  for (const fs::path& part : guest_path.relative_path()) place /= part == ".." ? "__" : part;
  return place;
}

void write_file(const fs::path& path, const std::string& bytes) {
  fs::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + path.string() + ": free some space, or set TMPDIR");
  }
}

void write_output(const fs::path& folder, const sim::GuestResult& output,
                  const sim::GuestResult& golden) {
  write_file(folder / "stdout", output.standard_output);
  write_file(folder / "stderr", output.standard_error);
  for (const auto& [path, bytes] : output.written_files) {
    if (golden.written_files.contains(path)) write_file(place_of(folder, path), bytes);
  }
}

// Returns the exit status as a shell shows it.
int run(std::vector<std::string> words, const fs::path& log) {
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &streams, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
  int status = 0;
  while (waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) throw std::system_error(errno, std::generic_category(), "lost " + words[0]);
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

bool command_accepts(const std::string& command, const std::string& start_folder,
                     const sim::GuestResult& golden, const sim::GuestResult& faulty) {
  constexpr std::size_t ShownCharacters = 400;
  const TemporaryFolder folder;
  write_output(folder / "golden", golden, golden);
  write_output(folder / "faulty", faulty, golden);
  const int status = run({"env", "--chdir", start_folder, "timeout", "10m", "sh", "-c",
                          command + " \"$@\"", "sh", folder / "golden", folder / "faulty"},
                         folder / "log");
  if (status > 1) {
    throw std::runtime_error(fmt::format(
        "'{}' ended with status {}: make it exit with 0 to accept or 1 to reject, whatever the "
        "faulty folder holds. It printed: {}",
        command, status, sim::read_host_file(folder / "log").substr(0, ShownCharacters)));
  }
  return status == 0;
}

}  // namespace harness
