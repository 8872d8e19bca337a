#include "harness/experiment/pictures.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <stdexcept>

#include "harness/bundled.h"
#include "harness/experiment/golden_run.h"
#include "sim/guest/program.h"

namespace harness {
namespace {

constexpr unsigned Peak = 255;

// Each reads the header of one frame, and returns how many samples follow, or zero.
std::uint64_t read_netpbm_header(std::istream& file) {
  std::string magic;
  file >> magic;
  std::array<std::uint32_t, 3> numbers{};
  for (std::uint32_t& number : numbers) {
    for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
    file >> number;
  }
  const auto [width, height, peak] = numbers;
  if (!file.ignore() || peak != Peak || (magic != "P5" && magic != "P6")) return 0;
  return std::uint64_t{width} * height * (magic == "P6" ? 3 : 1);
}

std::uint64_t read_y4m_header(std::istream& file) {
  std::string line;
  std::getline(file, line);
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::string colour = "420";
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    if (word[0] == 'W') width = std::strtoul(&word[1], nullptr, 10);
    if (word[0] == 'H') height = std::strtoul(&word[1], nullptr, 10);
    if (word[0] == 'C') colour = word.substr(1);
  }
  if (colour == "mono") return width * height;
  if (colour == "444") return 3 * width * height;
  const std::uint64_t chroma_rows = colour == "422" ? height : (height + 1) / 2;
  return width * height + 2 * ((width + 1) / 2) * chroma_rows;
}

// Which bytes of the file are samples. Empty unless it is all pictures.
std::vector<bool> find_samples(const std::string& bytes) {
  std::istringstream file(bytes);
  const std::uint64_t y4m_samples = bytes.starts_with("YUV4MPEG2 ") ? read_y4m_header(file) : 0;
  std::vector<bool> is_sample(bytes.size());
  while (file.peek() != EOF) {
    std::uint64_t samples = 0;
    if (y4m_samples == 0) {
      samples = read_netpbm_header(file);
    } else if (std::string line; std::getline(file, line) && line.starts_with("FRAME")) {
      samples = y4m_samples;
    }
    const std::streamoff begin = file.tellg();
    if (samples == 0 || begin < 0 || samples > bytes.size() - begin) return {};
    std::fill_n(is_sample.begin() + begin, samples, true);
    file.seekg(static_cast<std::streamoff>(samples), std::ios::cur);
  }
  return is_sample;
}

// Nothing if `golden` is no picture.
std::optional<double> psnr(const std::string& golden, const std::string& faulty) {
  const std::vector<bool> is_sample = find_samples(golden);
  const auto samples = static_cast<double>(std::count(is_sample.begin(), is_sample.end(), true));
  if (samples == 0) return std::nullopt;
  if (faulty.size() != golden.size()) return 0;
  double squared_error = 0;
  for (std::size_t at = 0; at < golden.size(); ++at) {
    const int error = static_cast<std::uint8_t>(golden[at]) - static_cast<std::uint8_t>(faulty[at]);
    if (error != 0 && !is_sample[at]) return 0;
    squared_error += error * error;
  }
  return squared_error == 0 ? INFINITY : 10 * std::log10(Peak * Peak * samples / squared_error);
}

struct Decoded {
  sim::GuestResult result;  // Empty if the decoder failed.
  std::uint64_t cycles;
};

// It gets only files that the golden run wrote too, since a faulty run's names can be anything.
Decoded decode(const std::string& decoder, const std::string& folder,
               const sim::GuestResult& golden, const sim::GuestResult& encoded,
               std::uint64_t cycle_limit) {
  sim::Program program;
  program.name = decoder;
  program.executable = executable_named(decoder, folder);
  program.standard_input = encoded.standard_output;
  std::uint64_t input_bytes = program.standard_input.size();
  for (const auto& [path, unused] : golden.written_files) {
    const auto file = encoded.written_files.find(path);
    if (file == encoded.written_files.end()) return {};
    input_bytes += program.input_files.insert(*file).first->second.size();
  }
  if (input_bytes > sim::MaxInputBytes) return {};
  sim::Iss iss(sim::load_program(program, bundled_kernel()));
  if (iss.run(cycle_limit) != sim::Iss::Stop::Exited || iss.exit_status() != 0) return {};
  return {guest_result(iss), iss.cycles()};
}

}  // namespace

double lowest_psnr(const sim::GuestResult& golden, const sim::GuestResult& faulty,
                   const std::string& decoder, const std::string& folder) {
  if (!decoder.empty()) {
    constexpr std::uint64_t TimeoutFactor = 10;
    const Decoded expected = decode(decoder, folder, golden, golden, UINT64_MAX);
    if (expected.cycles == 0) {
      throw std::invalid_argument(decoder +
                                  " fails on the golden output: name a decoder that takes "
                                  "no arguments, reads the written files and exits with 0");
    }
    return lowest_psnr(
        expected.result,
        decode(decoder, folder, golden, faulty, TimeoutFactor * expected.cycles).result, "");
  }
  std::optional<double> lowest = psnr(golden.standard_output, faulty.standard_output);
  for (const auto& [path, bytes] : golden.written_files) {
    const auto file = faulty.written_files.find(path);
    if (const auto ratio = psnr(bytes, file != faulty.written_files.end() ? file->second : "")) {
      lowest = std::min(*ratio, lowest.value_or(INFINITY));
    }
  }
  if (!lowest) {
    throw std::invalid_argument(
        "the compared output holds no 8-bit PGM, PPM or Y4M picture to take a PSNR of: write one, "
        "name a --decoder that does, or use --compare-command");
  }
  return *lowest;
}

}  // namespace harness
