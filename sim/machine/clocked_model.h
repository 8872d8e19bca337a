// A Verilated model with its state table. All that depends on Verilator's internals is here.
#pragma once

#include <verilated.h>

#include <cstdint>
#include <string>

#include "sim/machine/state_table.h"

// Verilator's own evaluation loop takes a lock and visits scheduling regions that synthesizable RTL
// leaves empty. For a version whose generated functions are known, this calls them directly.
#if VERILATOR_VERSION_INTEGER == 5052000
#define EVALUATE_DIRECTLY(Top)                                                               \
  bool Top##___024root___eval_ico(Top##___024root*, CData first);                            \
  bool Top##___024root___eval_act(Top##___024root*);                                         \
  bool Top##___024root___eval_nba(Top##___024root*);                                         \
  inline void evaluate_directly(Top##___024root& root) {                                     \
    for (CData first = 1; Top##___024root___eval_ico(&root, first);) first = 0;              \
    while (Top##___024root___eval_act(&root) || Top##___024root___eval_nba(&root)) continue; \
  }
#else
#define EVALUATE_DIRECTLY(Top)
#endif

namespace sim {

// A context with no thread pool, for the models of one machine.
struct ModelContext : VerilatedContext {
  ModelContext() { threads(1); }
};

// `Top` has the inputs clk_i and rst_ni, and its `__Syms.h` header must have been included.
// Inputs may change freely between calls.
template <class Top>
class ClockedModel {
 public:
  ClockedModel(VerilatedContext& context, const std::string& instance)
      : top_(&context, instance.c_str()), state_(context, instance) {
    top_.clk_i = 1;
    top_.eval();
  }

  // Verilator 5.006 takes a model out of the thread's newest context, which may be another
  // machine's, and gone.
  ~ClockedModel() { Verilated::threadContextp(top_.contextp()); }

  Top& operator*() { return top_; }
  const Top& operator*() const { return top_; }
  Top* operator->() { return &top_; }
  const Top* operator->() const { return &top_; }
  [[nodiscard]] const StateTable& state() const { return state_; }

  // One rising edge in one evaluation: the clock stays high, and the model is told that it was low.
  void tick() {
    auto& root = *top_.rootp;
    if constexpr (requires { root.__Vtrigprevexpr___TOP__clk_i__1; }) {
      root.__Vtrigprevexpr___TOP__clk_i__1 = 0;
    } else if constexpr (requires { root.__Vtrigprevexpr___TOP__clk_i__0; }) {
      root.__Vtrigprevexpr___TOP__clk_i__0 = 0;
    } else if constexpr (requires { root.__Vtrigrprev__TOP__clk_i; }) {
      root.__Vtrigrprev__TOP__clk_i = 0;
    } else {
      top_.clk_i = 0;
      top_.eval();
      top_.clk_i = 1;
    }
    if constexpr (requires { evaluate_directly(root); }) {
      evaluate_directly(root);
    } else {
      top_.eval_step();
    }
  }

  // Verilator keeps combinational values from one cycle to the next, so they are stale after a
  // write to the state. A model that believes itself new computes them all again.
  void settle() {
    top_.rootp->vlSymsp->__Vm_didInit = false;
    top_.eval_step();
  }

  // Sets one bit between clock edges. Returns whether that changed it.
  bool poke(const StateVariable& variable, unsigned entry, unsigned bit, bool value) {
    std::uint8_t& byte = variable.entry(entry)[bit / 8];
    if (((byte >> bit % 8 & 1) != 0) == value) return false;
    byte ^= 1U << bit % 8;
    settle();
    return true;
  }

 private:
  Top top_;
  StateTable state_;
};

}  // namespace sim
