#include "harness/campaign/worker_pool.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <memory>
#include <system_error>
#include <vector>

namespace harness {
namespace {

constexpr int Attempts = 2;

struct ReplyHeader {
  std::size_t bytes = 0;
  std::size_t threw = 0;
};

// Each returns false once the other side is gone.
bool transfer(auto* bytes, std::size_t size, auto call) {
  while (size > 0) {
    const ssize_t moved = call(bytes, size);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}
bool send_all(int socket, const void* data, std::size_t size) {
  return transfer(static_cast<const char*>(data), size, [&](const char* bytes, std::size_t left) {
    return send(socket, bytes, left, MSG_NOSIGNAL);
  });
}
bool receive_all(int socket, void* data, std::size_t size) {
  return transfer(static_cast<char*>(data), size,
                  [&](char* bytes, std::size_t left) { return recv(socket, bytes, left, 0); });
}

// It must never return or unwind into the stack that it copied from the parent.
[[noreturn]] void serve(int socket, const Tasks& tasks) noexcept {
  for (std::size_t task = 0; receive_all(socket, &task, sizeof task);) {
    ReplyHeader header;
    std::string text;
    try {
      text = tasks.run(task);
    } catch (const std::exception& error) {
      text = error.what();
      header.threw = 1;
    }
    header.bytes = text.size();
    if (!send_all(socket, &header, sizeof header) || !send_all(socket, text.data(), text.size())) {
      break;
    }
  }
  _exit(0);
}

class Process {
 public:
  struct Reply {
    bool succeeded = false;
    std::string text;
  };

  explicit Process(const Tasks& tasks) {
    const pid_t parent = getpid();
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) pid_ = fork();
    if (pid_ < 0) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot start a worker, so give -j a smaller number");
    }
    if (pid_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      if (getppid() != parent) _exit(0);
      static_cast<void>(std::signal(SIGINT, SIG_IGN));  // Ctrl-C is for the parent to answer.
      serve(ends[1], tasks);
    }
    close(ends[1]);
    socket_ = ends[0];
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    end();
    close(socket_);
  }

  [[nodiscard]] int socket() const { return socket_; }
  // If the process has died, the reply will say so.
  void start(std::size_t task) const { send_all(socket_, &task, sizeof task); }

  Reply reply() {
    if (ReplyHeader header; receive_all(socket_, &header, sizeof header)) {
      std::string text(header.bytes, '\0');
      if (receive_all(socket_, text.data(), text.size())) return {header.threw == 0, text};
    }
    const int status = end();
    return {.text = WIFSIGNALED(status)
                        ? fmt::format("the worker died of signal {}", WTERMSIG(status))
                        : fmt::format("the worker exited with status {}", WEXITSTATUS(status))};
  }

 private:
  int end() {
    int status = 0;
    if (pid_ < 0) return status;
    kill(pid_, SIGKILL);
    while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    pid_ = -1;
    return status;
  }

  pid_t pid_ = -1;
  int socket_ = -1;
};

struct Worker {
  std::unique_ptr<Process> process;  // None once there is no task left for it.
  std::size_t task = 0;
  int attempts = 0;
};

class Pool {
 public:
  Pool(const Tasks& tasks, std::size_t workers) : tasks_(tasks), workers_(workers) {}

  void run() {
    for (Worker& worker : workers_) take_next_task(worker);
    while (std::ranges::any_of(workers_, [](const Worker& each) { return !!each.process; })) {
      std::vector<pollfd> sockets;
      for (const Worker& worker : workers_) {
        sockets.push_back({worker.process ? worker.process->socket() : -1, POLLIN, 0});
      }
      if (poll(sockets.data(), sockets.size(), -1) < 0 && errno != EINTR) {
        throw std::system_error(errno, std::generic_category(), "cannot wait for the workers");
      }
      for (std::size_t index = 0; index < sockets.size(); ++index) {
        if (sockets[index].revents != 0) collect(workers_[index]);
      }
    }
  }

 private:
  void attempt(Worker& worker) {
    if (!worker.process) worker.process = std::make_unique<Process>(tasks_);
    ++worker.attempts;
    worker.process->start(worker.task);
  }

  void take_next_task(Worker& worker) {
    if (next_ == tasks_.count) {
      worker.process.reset();
      return;
    }
    worker.task = next_++;
    worker.attempts = 0;
    attempt(worker);
  }

  void collect(Worker& worker) {
    const Process::Reply reply = worker.process->reply();
    if (!reply.succeeded) worker.process.reset();
    if (!reply.succeeded && worker.attempts < Attempts) {
      attempt(worker);
      return;
    }
    const std::size_t task = worker.task;
    take_next_task(worker);  // First, so that it works while the caller writes to disk.
    (reply.succeeded ? tasks_.finished : tasks_.failed)(task, reply.text);
  }

  const Tasks& tasks_;
  std::vector<Worker> workers_;
  std::size_t next_ = 0;
};

}  // namespace

void run_in_workers(const Tasks& tasks, unsigned workers) {
  Pool(tasks, std::min<std::size_t>(workers, tasks.count)).run();
}

}  // namespace harness
