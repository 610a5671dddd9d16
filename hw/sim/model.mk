# Compiles a verilated model as two translation units, since parsing Verilator's headers costs
# more than most generated files do. Its run-time library is built once and shared by all models.
include Vcore.mk

CPPFLAGS += -DVL_USER_WARN -w
included = $(patsubst %,-include %.cpp,$(1))

runtime.a: $(VK_GLOBAL_OBJS) hooks.o

fast.o:
	$(CXX) $(OPT_FAST) $(CXXFLAGS) $(CPPFLAGS) $(call included,$(VM_FAST)) -c main.cpp -o $@

slow.o:
	$(CXX) -O0 $(CXXFLAGS) $(CPPFLAGS) $(call included,$(VM_SLOW)) -c -x c++ /dev/null -o $@

model: fast.o slow.o
	$(LINK) $(LDFLAGS) -s $^ shared_runtime.a $(LDLIBS) -o $@
