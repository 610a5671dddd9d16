# Compiles a verilated model as two translation units, since parsing Verilator's headers costs
# more than most generated files do. Its run-time library and those headers, precompiled, are
# built once and shared by all models.
include Vcore.mk

CPPFLAGS += -DVL_USER_WARN -w
included = $(patsubst %,-include %.cpp,$(1))
compile  = $(CXX) $(OPT_FAST) $(CXXFLAGS) $(CPPFLAGS)

runtime.a: $(VK_GLOBAL_OBJS) hooks.o

prelude.h:
	echo '#include "verilated.h"' > $@

# A compiler that cannot use the precompiled header reads the plain one.
prelude.h.gch: prelude.h
	$(compile) -x c++-header $< -o $@

# Not -O0, which would need a precompiled header of its own.
unoptimised.h:
	printf '#pragma GCC optimize("O0")\n#pragma clang optimize off\n' > $@

fast.o: prelude.h
	$(compile) -include prelude.h $(call included,$(VM_FAST)) -c main.cpp -o $@

slow.o: prelude.h unoptimised.h
	$(compile) -include prelude.h -include unoptimised.h $(call included,$(VM_SLOW)) -c -x c++ /dev/null -o $@

model: fast.o slow.o
	$(LINK) $(LDFLAGS) -s $^ shared_runtime.a $(LDLIBS) -o $@
