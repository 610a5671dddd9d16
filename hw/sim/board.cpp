// Runs a board's top level behind its link. The host's bytes arrive on descriptor 3, in pieces that
// each follow a Header, and the board's leave on descriptor 4. With LINK_XDMA the top level has the
// XDMA IP's streams, and otherwise a serial line, which is driven and sampled bit by bit.
#include <poll.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "Vcore.h"

namespace board {

struct Header { uint32_t baud, bytes; };

constexpr int kInput = 3, kOutput = 4;
constexpr int kCyclesPerTurn = 512;
// A running shell sends a frame every 2^16 cycles, so after a longer silence the clock may stop.
constexpr int kQuietTurns = (1 << 16) / kCyclesPerTurn + 24;

Vcore* top;
double clock_hz, cycles_per_bit = 1;
std::vector<uint8_t> input, output;
size_t taken;

#ifdef LINK_XDMA
constexpr size_t kBeat = sizeof(Vcore::h2c_data_i);
uint64_t step;
size_t packet_start;

bool sending() { return taken < input.size() || top->h2c_valid_i; }

void power_on() { top->locked_i = top->axi_rst_ni = 1, top->h2c_valid_i = 0; }

// Each clock leaves out some edges, so that each is at times the faster.
void cycle() {
  const bool link_edge = ++step % 11, core_edge = step % 13;
  if (!top->h2c_valid_i && taken < input.size()) {
    const size_t bytes = std::min(kBeat, input.size() - taken);
    memcpy(&top->h2c_data_i, &input[taken], bytes);
    top->h2c_keep_i = (1 << bytes) - 1;
    top->h2c_valid_i = 1;
    taken += bytes;
  }
  top->c2h_ready_i = step % 3 != 0;
  top->clk_i = top->axi_clk_i = 0;
  top->eval();
  const bool accepted = link_edge && top->h2c_ready_o;
  if (link_edge && top->c2h_valid_o && top->c2h_ready_i) {
    const uint8_t* beat = reinterpret_cast<const uint8_t*>(&top->c2h_data_o);
    output.insert(output.end(), beat, beat + kBeat);
    if (top->c2h_last_o) packet_start = output.size();
  }
  top->clk_i = core_edge, top->axi_clk_i = link_edge;
  top->eval();
  if (accepted) top->h2c_valid_i = 0;
}

// As with the real driver, the host gets nothing of a packet before its last beat.
size_t deliverable() { return std::exchange(packet_start, 0); }
#else
unsigned line_in, line_out;  // the bits on their way; line_in ends with its stop bit
int bits_out = -1;           // how many have been sampled; -1 between bytes
double in_due, out_due;      // cycles until the next bit
bool was_high;

bool sending() { return taken < input.size() || line_in; }

void power_on() { top->rx_i = 1; }

void drive() {
  if (--in_due > 0) return;
  if (!line_in && taken < input.size()) line_in = 0x200 | input[taken++] << 1;
  top->rx_i = !line_in || line_in & 1;
  in_due = line_in ? in_due + cycles_per_bit : 1;
  line_in >>= 1;
}

void sample(bool high) {
  if (bits_out < 0) {
    if (was_high && !high) bits_out = line_out = 0, out_due = cycles_per_bit / 2 - 1;
  } else if (--out_due <= 0) {
    out_due += cycles_per_bit;
    line_out |= high << bits_out++;
    if (bits_out == 10 && high) output.push_back(line_out >> 1);  // as on Linux, no stop bit, no byte
    if (bits_out == 10 || line_out & 1) bits_out = -1;
  }
  was_high = high;
}

void cycle() {
  drive();
  top->clk_i = 0;
  top->eval();
  top->clk_i = 1;
  top->eval();
  sample(top->tx_o);
}

size_t deliverable() { return output.size(); }
#endif

[[noreturn]] void leave(int status) {
  fflush(nullptr);
  _exit(status);
}

void read_all(void* to, size_t bytes) {
  for (char* at = static_cast<char*>(to); bytes > 0;) {
    const ssize_t n = read(kInput, at, bytes);
    if (n <= 0) leave(0);
    at += n, bytes -= n;
  }
}

void take_input(bool wait) {
  pollfd ready{kInput, POLLIN};
  if (poll(&ready, 1, wait ? -1 : 0) <= 0) return;
  Header header;
  read_all(&header, sizeof header);
  input.resize(header.bytes);
  read_all(input.data(), input.size());
  taken = 0;
  cycles_per_bit = clock_hz / header.baud;
}

void give_output() {
  const size_t bytes = deliverable();
  if (bytes > 0 && write(kOutput, output.data(), bytes) != ssize_t(bytes)) leave(0);
  output.erase(output.begin(), output.begin() + bytes);
}

}  // namespace board

// The arguments are Verilator's own, after the clock in hertz.
int main(int argc, char** argv) {
  using namespace board;
  VerilatedContext context;
  context.commandArgs(argc, argv);
  clock_hz = atof(argv[1]);
  top = new Vcore(&context);
  power_on();
  for (int i = 0; i < 4096; i++) cycle();  // the board is out of reset before any host comes
  for (int quiet = kQuietTurns; !context.gotFinish();) {
    if (taken == input.size()) take_input(quiet >= kQuietTurns);
    const size_t heard = output.size();
    quiet = sending() ? 0 : quiet + 1;
    for (int i = 0; i < kCyclesPerTurn; i++) cycle();
    if (output.size() > heard) quiet = 0;
    give_output();
  }
  leave(1);
}
