"""Make a trap stop the work-item, since SPIR-V has no instruction that aborts.

`calls.py` carries each trap up to the kernel. There it is a return, unless other work-items may
wait for this one. `collectives.py` tells whether they may, and `barrier_loop.py` then rebuilds
the kernel so that its whole work-group leaves together. `driver.py` is the entry point.
"""
