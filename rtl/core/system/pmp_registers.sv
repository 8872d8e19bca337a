// The PMP entries, with their locks and their granularity of one page.
module pmp_registers
  import soc_pkg::*;
  import mmu_pkg::*;
  import csr_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  csr_access_t access_i,
    output word_t       value_o,  // Of the address register that the number's low bits select.
    input  logic        write_i,
    input  word_t       value_i,

    output pmp_configs_t configs_o,
    output pmp_address_t addresses_o[PmpEntries]
);
  pmp_configs_t configs_q;
  pmp_address_t addresses_q[PmpEntries];
  logic [$clog2(PmpEntries)-1:0] entry;

  assign configs_o = configs_q;
  assign addresses_o = addresses_q;
  assign entry = $clog2(PmpEntries)'(access_i.number);

  always_comb begin
    value_o = '0;
    if (access_i.valid) begin
      value_o = 64'(addresses_q[entry]);
      if (!access_i.raw) value_o = configs_q[entry].match[1] ? value_o | 'h1ff : value_o & ~'h3ff;
    end
  end

  always_ff @(posedge clk_i) begin
    if (write_i && access_i.number == CsrPmpcfg0) begin
      for (int k = 0; k < PmpEntries; k++) begin
        automatic pmp_config_t written = value_i[8*k+:8] & PmpcfgWritable[8*k+:8];
        if (written.match == PmpFourBytes) written.match = PmpPowerOfTwo;
        written.permissions[AccessStore] &= written.permissions[AccessLoad];
        if (access_i.raw || !configs_q[k].locked) configs_q[k] <= written;
      end
    end
    if (write_i && is_pmp_address(access_i.number)) begin
      automatic pmp_config_t above = &entry ? '0 : configs_q[entry+1'b1];
      automatic logic locked = configs_q[entry].locked;
      locked |= above.locked && above.match == PmpTopOfRange;
      if (access_i.raw || !locked) addresses_q[entry] <= pmp_address_t'(value_i & PmpaddrWritable);
    end
    if (!rst_ni) begin
      configs_q   <= '0;
      addresses_q <= '{default: '0};
    end
  end
endmodule
