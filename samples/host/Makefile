# Build the sample in the current directory: make -f path/to/Makefile
CLANG ?= clang-22
KERNELPASS ?= kernelpass
CLFLAGS ?= -cl-std=CL1.2 -O2
# For example: KERNELPASS_FLAGS="-passes='link<library.ll>,physical-pointer-args'"
KERNELPASS_FLAGS ?=

here := $(dir $(lastword $(MAKEFILE_LIST)))
vpath %.cl $(here)..
vpath %.c $(here)

all: saxpy_host saxpy.spv saxpy.json

saxpy_host: saxpy_host.c saxpy.h
	$(CC) $(CFLAGS) -I. $< -o $@ $(LDFLAGS) -lOpenCL

%.ll: %.cl
	$(CLANG) -target spir64 $(CLFLAGS) -cl-kernel-arg-info -MMD -MP -S -emit-llvm $< -o $@

# One run of a pattern rule makes all of its targets.
%.spv %.json %.h: %.ll
	$(KERNELPASS) $(KERNELPASS_FLAGS) $< -o $*.spv --emit=abi-json=$*.json --emit=c-header=$*.h \
	  --emit=depfile=$*.spv.d

.PHONY: all
.PRECIOUS: %.ll
-include $(wildcard *.d)
