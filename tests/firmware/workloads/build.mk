$(call test_suite,workloads,\
  tests/firmware/workloads tests/firmware/guest_run.cpp firmware/workloads/raytrace/hierarchy.cpp \
  $(GUEST_SOURCES) $(ISS_SOURCES),,\
  $(KERNEL) $(WORKLOAD_PROGRAMS))
