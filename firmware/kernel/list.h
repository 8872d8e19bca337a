// A doubly linked list through its elements, which is empty when zeroed.
#pragma once

#include "firmware/kernel/base.h"

namespace kernel {

template <class T>
struct Links {
  T* next;
  T* previous;
};

template <class T, Links<T> T::* Member>
class List {
 public:
  [[nodiscard]] T* first() const { return first_; }
  [[nodiscard]] T* last() const { return last_; }
  static T* next(const T& element) { return (element.*Member).next; }
  static T* previous(const T& element) { return (element.*Member).previous; }

  // At the front if `before` is null.
  void insert_after(T* before, T& element) {
    T* const after = forward_link(before);
    element.*Member = {after, before};
    forward_link(before) = backward_link(after) = &element;
  }
  void append(T& element) { insert_after(last_, element); }

  void remove(T& element) {
    const auto [after, before] = element.*Member;
    KERNEL_ASSERT(forward_link(before) == &element && backward_link(after) == &element);
    forward_link(before) = after;
    backward_link(after) = before;
  }

 private:
  T*& forward_link(T* from) { return from == nullptr ? first_ : (from->*Member).next; }
  T*& backward_link(T* from) { return from == nullptr ? last_ : (from->*Member).previous; }

  T* first_ = nullptr;
  T* last_ = nullptr;
};

}  // namespace kernel
