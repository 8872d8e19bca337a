#include "tests/firmware/programs/cases.h"

int main(int argument_count, char** arguments) {
  for (const Case* each = Case::first; each != nullptr && argument_count > 1; each = each->next) {
    if (std::strcmp(each->name, arguments[1]) != 0) continue;
    Case::arguments = arguments + 2;
    each->body();
    std::puts("done");
    return 0;
  }
  std::puts("no such case");
  return 2;
}
