#include "sim/machine/fst_file.h"

#include <fmt/format.h>

#include <fstream>
#include <stdexcept>

#if __has_include(<fstcpp/fstcpp_writer.h>)
#include <fstcpp/fstcpp_writer.h>
#else
#include <gtkwave/fstapi.h>
#endif

namespace sim {
namespace {

constexpr int Nanoseconds = -9;

const char* writable(const std::filesystem::path& path) {
  if (!std::ofstream(path)) {
    throw std::invalid_argument(fmt::format(
        "cannot write the waveform to {}: name a file in a folder that exists and is writable",
        path.string()));
  }
  return path.c_str();
}

}  // namespace

#if __has_include(<fstcpp/fstcpp_writer.h>)

struct FstFile::Writer : fst::Writer {
  explicit Writer(const char* path) : fst::Writer(fst::make_string_view_pair(path)) {
    setWriterPackType(fst::WriterPackType::LZ4);
    setTimecale(Nanoseconds);
  }
};

void FstFile::enter_scope(const std::string& name) {
  writer_->setScope(fst::Hierarchy::ScopeType::VCD_MODULE, name, std::string());
}
void FstFile::leave_scope() { writer_->upscope(); }
FstFile::Signal FstFile::declare(const std::string& name, unsigned width) {
  return writer_->createVar(fst::Hierarchy::VarType::VCD_REG,
                            fst::Hierarchy::VarDirection::IMPLICIT, width, name, 0);
}
void FstFile::advance_to(std::uint64_t time) { writer_->emitTimeChange(time); }
void FstFile::change(Signal signal, const std::string& binary_digits) {
  writer_->emitValueChange(signal, binary_digits.c_str());
}

#else

struct FstFile::Writer {
  explicit Writer(const char* path) : file(fstWriterCreate(path, 1), fstWriterClose) {
    fstWriterSetPackType(file.get(), FST_WR_PT_LZ4);
    fstWriterSetTimescale(file.get(), Nanoseconds);
  }
  std::unique_ptr<void, void (*)(void*)> file;
};

void FstFile::enter_scope(const std::string& name) {
  fstWriterSetScope(writer_->file.get(), FST_ST_VCD_MODULE, name.c_str(), nullptr);
}
void FstFile::leave_scope() { fstWriterSetUpscope(writer_->file.get()); }
FstFile::Signal FstFile::declare(const std::string& name, unsigned width) {
  return fstWriterCreateVar(writer_->file.get(), FST_VT_VCD_REG, FST_VD_IMPLICIT, width,
                            name.c_str(), 0);
}
void FstFile::advance_to(std::uint64_t time) { fstWriterEmitTimeChange(writer_->file.get(), time); }
void FstFile::change(Signal signal, const std::string& binary_digits) {
  fstWriterEmitValueChange(writer_->file.get(), signal, binary_digits.c_str());
}

#endif

FstFile::FstFile(const std::filesystem::path& path)
    : writer_(std::make_unique<Writer>(writable(path))) {}

FstFile::~FstFile() = default;

}  // namespace sim
