// The questions that reports ask of a row.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "harness/experiment/row.h"

namespace harness {

using Predicate = std::function<bool(const Row&)>;
using Field = std::optional<std::uint64_t> Row::*;

// Stuck-at faults and flips end so differently that no rate mixes them.
enum class FaultClass : std::uint8_t { StuckAt, Flip };
constexpr std::array<std::string_view, 2> names_of(FaultClass /*unused*/) {
  return {"stuck-at", "flip"};
}
constexpr FaultClass class_of(FaultKind kind) {
  return is_permanent(kind) ? FaultClass::StuckAt : FaultClass::Flip;
}

inline Predicate operator&&(const Predicate& first, const Predicate& second) {
  return [=](const Row& row) { return first(row) && second(row); };
}
inline Predicate operator!(const Predicate& test) { return std::not_fn(test); }

inline Predicate any_row() {
  return [](const Row& /*unused*/) { return true; };
}
inline Predicate is(Outcome outcome) {
  return [=](const Row& row) { return row.outcome == outcome; };
}
inline Predicate is(Masking masking) {
  return [=](const Row& row) { return row.masking == masking; };
}
inline Predicate is(Verdict verdict) {
  return [=](const Row& row) { return row.verdict == verdict; };
}
inline Predicate is(Score score) {
  return [=](const Row& row) { return row.score == score; };
}

// A field that is absent counts as 0: a symptom that came before any corruption has no latency.
inline Predicate below(Field field, std::uint64_t limit) {
  return [=](const Row& row) { return (row.*field).value_or(0) < limit; };
}
inline Predicate has_symptom() {
  return [](const Row& row) { return row.symptom.has_value(); };
}
inline Predicate on_good_core() {
  return [](const Row& row) { return row.symptom_core && row.symptom_core != row.core; };
}

inline std::string route_of(const Row& row) { return row.route.value_or("none"); }
inline Predicate by_route(const std::string& route) {
  return [=](const Row& row) { return row.verdict && route_of(row) == route; };
}
// The one route that the mSWAT paper's algorithm has no counterpart of.
inline Predicate by_rom_routine() { return by_route("rom-routine"); }

// Neither mSWAT nor the program caught it in time, and it did harm.
inline Predicate is_failure() {
  return [](const Row& row) {
    return row.outcome == Outcome::Sdc || row.outcome == Outcome::Due ||
           row.outcome == Outcome::Timeout;
  };
}

}  // namespace harness
