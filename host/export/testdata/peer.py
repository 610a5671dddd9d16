"""A cocotb testbench to time pqbench against. Run in an export: peer.py TOP [-GNAME=VALUE...]

It is as fast as cocotb allows: the clock runs in C++, Python sleeps while the core computes,
and the vectors and their answers are read before the timing starts.
"""
import sys
import time
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge


def beats(name):
    lines = (line.split("_") for line in Path(name).read_text().splitlines() if not line.startswith("//"))
    return [(int(user, 16), int(flags, 16) & 1, int(data, 16)) for user, flags, data in lines]


async def transfer(edge, flag):
    """Waits for the clock edge at which flag is high."""
    await edge
    while not flag.value:
        await RisingEdge(flag)
        await edge


async def send(dut, requests):
    edge, ready, tdata = RisingEdge(dut.aclk), dut.s_axis_tready, dut.s_axis_tdata
    dut.s_axis_tvalid.value = 1
    marks = None
    for user, last, data in requests:
        if marks != (user, last):
            dut.s_axis_tuser.value, dut.s_axis_tlast.value = marks = user, last
        tdata.value = data
        await transfer(edge, ready)
    dut.s_axis_tvalid.value = 0


@cocotb.test()
async def vectors(dut):
    requests, responses = beats("pqbench_requests.hex"), beats("pqbench_responses.hex")
    Clock(dut.aclk, 10, "ns", impl="gpi").start()
    dut.aresetn.value, dut.s_axis_tvalid.value, dut.m_axis_tready.value = 0, 0, 1
    await ClockCycles(dut.aclk, 8)
    dut.aresetn.value = 1

    start = time.process_time()
    cocotb.start_soon(send(dut, requests))
    edge, valid, tdata = RisingEdge(dut.aclk), dut.m_axis_tvalid, dut.m_axis_tdata
    for status, last, data in responses:
        await transfer(edge, valid)
        assert tdata.value.to_unsigned() == data
        if last:
            assert dut.m_axis_tlast.value and dut.m_axis_tuser.value == status
    print("cpu_seconds", time.process_time() - start)


if __name__ == "__main__":
    from cocotb_tools.runner import get_runner

    top, arguments = sys.argv[1], sys.argv[2:]
    sources = Path("pqbench_files.f").read_text().split()[1:]
    runner = get_runner("verilator")
    runner.build(sources=sources, hdl_toplevel=top, timescale=("1ns", "1ps"), build_args=["-O3", *arguments])
    runner.test(test_module="peer", hdl_toplevel=top, test_dir=".")
