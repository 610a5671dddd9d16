// The least that can drive a core: the requests of a file, back to back, with nothing checked.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <vector>

#include "Vcore.h"

// Arguments: the file, the bytes of one request, how many to send, and their operation.
int main(int, char** argv) {
  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<char> data{std::istreambuf_iterator<char>(file), {}};
  const size_t request = atol(argv[2]), count = atol(argv[3]), beat = sizeof(Vcore::s_axis_tdata);
  Vcore core;
  core.m_axis_tready = 1;
  core.s_axis_tuser = atoi(argv[4]);
  for (size_t cycle = 0, sent = 0, answered = 0; answered < count; cycle++) {
    core.aresetn = cycle >= 8;
    core.s_axis_tvalid = core.aresetn && sent < count * request;
    memcpy(&core.s_axis_tdata, &data[sent % data.size()], beat);
    core.s_axis_tlast = (sent + beat) % request == 0;
    core.aclk = 0;
    core.eval();
    sent += core.s_axis_tvalid && core.s_axis_tready ? beat : 0;
    answered += core.aresetn && core.m_axis_tvalid && core.m_axis_tlast;
    core.aclk = 1;
    core.eval();
  }
}
