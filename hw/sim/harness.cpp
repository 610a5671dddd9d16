// Drives any core that keeps the contract, counts its cycles and checks the stream rules.
// Commands arrive on descriptor 3 and replies leave on 4, so nothing that the core prints can
// mix with them. driver/sim/wire.go holds the other end of these structures.
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <vector>

#include "Vcore.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace harness {

enum Action : uint32_t { kAlone, kBackToBack, kDrain, kReset, kInterrupt };
enum Event : uint32_t {
  kResponse, kDone, kHungLoading, kHungAnswering, kTimeStands, kFinished,
  kValidInReset, kUnaskedBeat, kValidDropped, kBeatChanged, kNoLast,
};
struct Command { uint32_t action, op, bytes, response_bytes, cycles; };
struct Reply { uint32_t event, status, bytes, unused; uint64_t offered, loaded, first_out, last_out, rhythm; };
struct Settings { uint64_t seed, gap_percent, stall_percent, longest_pause, wait_for_valid, timeout, reset_cycles, longest_idle; };
struct Flight { Reply reply; uint32_t response_bytes; bool started, loaded, answered; };

// A core counts as idle once it is ready, or after a long wait: it may be waiting for tvalid.
constexpr uint64_t kLeastIdle = 8;
constexpr int kStandstillSeconds = 4;
constexpr size_t kBeat = sizeof(Vcore::s_axis_tdata);

FILE *commands, *replies;
Settings settings;
Vcore* core;
#if VM_TRACE
VerilatedVcdC* waveform;
#endif
volatile uint64_t cycle;
uint64_t last_progress;

std::deque<Flight> flights;
std::vector<uint8_t> request, response;
size_t sent;
uint8_t request_op;
uint64_t gap_left, stall_left;
struct { bool waiting; uint8_t data[kBeat], last, user; } held;

uint64_t next_random() {
  uint64_t z = settings.seed += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  return z ^ z >> 27;
}

uint64_t draw_pause(uint64_t percent) {
  if (percent == 0 || next_random() % 100 >= percent) return 0;
  const int scales = 64 - __builtin_clzll(settings.longest_pause);
  return 1 + next_random() % (settings.longest_pause >> next_random() % scales);
}

void send(const Reply& reply) { fwrite(&reply, sizeof reply, 1, replies); }

[[noreturn]] void leave(int status = 0) {
#if VM_TRACE
  if (waveform) waveform->close();
#endif
  fflush(nullptr);
  _exit(status);
}

[[noreturn]] void fault(Event event) {
  Reply reply{event};
  reply.bytes = event == kHungLoading ? sent : response.size();
  reply.last_out = cycle;
  send(reply);
  leave();
}

// Runs on processor time, so a loaded machine or a waiting harness does not set it off.
void watch_for_standstill(int) {
  static uint64_t seen = ~0ull;
  if (seen == cycle) fault(kTimeStands);
  seen = cycle;
}

inline void set_clock(bool level) {
  core->aclk = level;
  core->eval();
#if VM_TRACE
  if (waveform) waveform->dump(4 * cycle + 2 * level);
#endif
}

inline void rising_edge() {
  set_clock(true);
  if (VL_UNLIKELY(core->contextp()->gotFinish())) fault(kFinished);
  cycle = cycle + 1;
}

// While tvalid is low the other inputs mean nothing, so they carry noise.
void withdraw() {
  uint64_t noise[(kBeat + 7) / 8];
  for (uint64_t& word : noise) word = next_random();
  memcpy(&core->s_axis_tdata, noise, kBeat);
  core->s_axis_tuser = next_random();
  core->s_axis_tlast = next_random() & 1;
  core->s_axis_tvalid = 0;
}

void offer() {
  memcpy(&core->s_axis_tdata, &request[sent], kBeat);
  core->s_axis_tuser = request_op;
  core->s_axis_tlast = sent + kBeat == request.size();
  core->s_axis_tvalid = 1;
}

void note_beat(Reply& reply, int direction) {
  reply.rhythm = (reply.rhythm ^ (2 * (cycle - reply.offered) + direction)) * 0x100000001b3;
  last_progress = cycle;
}

void retire_if_done() {
  Flight& flight = flights.front();
  if (!flight.loaded || !flight.answered) return;
  flight.reply.bytes = response.size();
  send(flight.reply);
  fwrite(response.data(), 1, response.size(), replies);
  response.clear();
  flights.pop_front();
}

void take_input() {
  Flight& flight = flights.back();
  note_beat(flight.reply, 0);
  flight.started = true;
  sent += kBeat;
  gap_left = draw_pause(settings.gap_percent);
  if (sent < request.size()) return;
  flight.loaded = true;
  flight.reply.loaded = cycle;
  retire_if_done();
}

void watch_output() {
  if (!core->m_axis_tvalid) fault(kValidDropped);
  if (flights.empty() || flights.front().answered || !(flights.front().started || core->s_axis_tvalid)) fault(kUnaskedBeat);
  const uint8_t* data = reinterpret_cast<const uint8_t*>(&core->m_axis_tdata);
  if (held.waiting && (memcmp(held.data, data, kBeat) || held.last != core->m_axis_tlast || held.user != core->m_axis_tuser)) fault(kBeatChanged);
  held.waiting = !core->m_axis_tready;
  if (held.waiting) {
    memcpy(held.data, data, kBeat);
    held.last = core->m_axis_tlast;
    held.user = core->m_axis_tuser;
    last_progress = cycle;
    return;
  }
  Flight& flight = flights.front();
  note_beat(flight.reply, 1);
  if (response.empty()) flight.reply.first_out = cycle;
  response.insert(response.end(), data, data + kBeat);
  stall_left = draw_pause(settings.stall_percent);
  if (core->m_axis_tlast) {
    flight.answered = true;
    flight.reply.last_out = cycle;
    flight.reply.status = core->m_axis_tuser;
    retire_if_done();
  } else if (response.size() > flight.response_bytes) {
    fault(kNoLast);
  }
}

inline void step() {
  const bool pausing = gap_left > 0, offering = !pausing && sent < request.size();
  if (offering) offer();
  else if (core->s_axis_tvalid) withdraw();
  if (pausing) gap_left--, last_progress = cycle;
  // A stall is spent only on a waiting beat, or it would mostly pass while the core computes.
  core->m_axis_tready = stall_left == 0 && (held.waiting || !settings.wait_for_valid);
  if (stall_left && held.waiting) stall_left--;
  set_clock(false);
  if (offering && core->s_axis_tready) take_input();
  if (core->m_axis_tvalid || held.waiting) watch_output();
  rising_edge();
  if (VL_UNLIKELY(cycle - last_progress > settings.timeout)) fault(sent < request.size() ? kHungLoading : kHungAnswering);
}

void drain() {
  while (!flights.empty()) step();
}

void wait_until_idle() {
  drain();
  gap_left = 0;
  for (uint64_t i = 0; i < kLeastIdle || (i < settings.longest_idle && !core->s_axis_tready); i++) {
    last_progress = cycle;
    step();
  }
}

void reset() {
  flights.clear();
  request.clear();
  response.clear();
  sent = gap_left = held.waiting = 0;
  stall_left = draw_pause(settings.stall_percent);
  withdraw();
  core->aresetn = 0;
  core->m_axis_tready = next_random() & 1;
  for (uint64_t i = 0; i < settings.reset_cycles; i++) {
    set_clock(false);
    rising_edge();
  }
  if (core->m_axis_tvalid) fault(kValidInReset);
  core->aresetn = 1;
  wait_until_idle();
}

void begin(const Command& command) {
  request.resize(command.bytes);
  if (fread(request.data(), 1, request.size(), commands) != request.size()) leave();
  request_op = command.op;
  sent = 0;
  last_progress = cycle;
  flights.push_back({{kResponse, 0, 0, 0, cycle + gap_left}, command.response_bytes});
}

void obey(const Command& command) {
  if (command.action == kAlone || command.action == kBackToBack) {
    begin(command);
    while (sent < request.size()) step();
    if (command.action == kAlone) wait_until_idle();
    return;
  }
  if (command.action == kInterrupt) {
    begin(command);
    for (uint32_t i = 0; i < command.cycles && !flights.empty(); i++) step();
  }
  if (command.action == kDrain) wait_until_idle();
  else reset();
#if VM_TRACE
  if (waveform) waveform->flush();
#endif
  send({kDone});
  fflush(replies);
}

}  // namespace harness

// The arguments are Verilator's own, after the path of the waveform, which may be empty.
int main(int argc, char** argv) {
  using namespace harness;
  static char command_buffer[1 << 16], reply_buffer[1 << 14];
  commands = fdopen(3, "rb");
  replies = fdopen(4, "wb");
  if (!commands || !replies) return 2;
  setvbuf(commands, command_buffer, _IOFBF, sizeof command_buffer);
  setvbuf(replies, reply_buffer, _IOFBF, sizeof reply_buffer);
  if (fread(&settings, sizeof settings, 1, commands) != 1) return 2;
  // A crash must not lose the responses and the waveform that came before it.
  for (int crash : {SIGABRT, SIGSEGV, SIGFPE}) signal(crash, [](int) { leave(1); });
  signal(SIGVTALRM, watch_for_standstill);
  const itimerval period{{kStandstillSeconds, 0}, {kStandstillSeconds, 0}};
  setitimer(ITIMER_VIRTUAL, &period, nullptr);

  VerilatedContext context;
  context.commandArgs(argc, argv);
  context.traceEverOn(VM_TRACE);
  core = new Vcore(&context);
#if VM_TRACE
  if (*argv[1]) {
    waveform = new VerilatedVcdC;
    core->trace(waveform, 99);
    waveform->set_time_unit("1ns");
    waveform->set_time_resolution("1ns");
    waveform->open(argv[1]);
  }
#endif
  for (Command command; fread(&command, sizeof command, 1, commands) == 1;) obey(command);
  leave();
}
