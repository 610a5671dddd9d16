# OpenSTA goes on after an error and exits with 0, so only the last line tells of success.
proc measure {netlist liberty top activity} {
  read_liberty $liberty
  set_cmd_units -time ns
  read_verilog $netlist
  link_design $top

  proc constrain {period} {
    create_clock -name clock -period $period [get_ports aclk]
    set_input_delay 0 -clock clock [delete_from_list [all_inputs] [get_ports aclk]]
    set_output_delay 0 -clock clock [all_outputs]
  }
  # Every path takes one whole cycle, so the slack at any period gives the shortest one.
  constrain 100
  set period [expr {100 - [worst_slack -max]}]
  constrain $period
  report_checks -digits 3 -fields {capacitance slew}

  set_power_activity -global -activity $activity -duty 0.5
  report_power -digits 6
  puts "shortest period [format %.4f $period] ns"
}
