// One stage for each adapter, in a chain: the response of one is the request of the next.
module echo #(
  localparam int unsigned Width  = 64,
  localparam int unsigned Stages = 4
) (
  input  logic             aclk, aresetn,
  input  logic [Width-1:0] s_axis_tdata,
  input  logic [7:0]       s_axis_tuser,
  input  logic             s_axis_tvalid, s_axis_tlast,
  output logic             s_axis_tready,
  output logic [Width-1:0] m_axis_tdata,
  output logic [7:0]       m_axis_tuser,
  output logic             m_axis_tvalid, m_axis_tlast,
  input  logic             m_axis_tready
);
  logic [Width-1:0] data[Stages+1];
  logic [7:0]       user[Stages+1];
  logic             valid[Stages+1], last[Stages+1], ready[Stages+1];

  assign {data[0], user[0], valid[0], last[0]} = {s_axis_tdata, s_axis_tuser, s_axis_tvalid, s_axis_tlast};
  assign {m_axis_tdata, m_axis_tuser}          = {data[Stages], user[Stages]};
  assign {m_axis_tvalid, m_axis_tlast}         = {valid[Stages], last[Stages]};
  assign s_axis_tready                         = ready[0];
  assign ready[Stages]                         = m_axis_tready;

  for (genvar i = 0; i < Stages; i++) begin : gen_stages
    echo_stage #(.Style(i)) u_stage (
      .aclk, .aresetn,
      .s_axis_tdata(data[i]), .s_axis_tuser(user[i]), .s_axis_tvalid(valid[i]), .s_axis_tlast(last[i]),
      .s_axis_tready(ready[i]),
      .m_axis_tdata(data[i+1]), .m_axis_tuser(user[i+1]), .m_axis_tvalid(valid[i+1]), .m_axis_tlast(last[i+1]),
      .m_axis_tready(ready[i+1])
    );
  end
endmodule
