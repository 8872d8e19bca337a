// Describes each cycle's retirements and traps to the detectors, the trace buffer and the checker.
module retirement_record
  import config_pkg::*;
  import soc_pkg::*;
  import core_port_pkg::*;
  import core_pkg::*;
  import lsu_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic observe_i,
    input logic replay_i,

    input lane_count_t count_i,
    input finished_t   finished_i[Width],
    input word_t       pcs_i     [Width],
    input word_t       next_pcs_i[Width],
    input pages_t      pages_i   [Width],
    input word_t       values_i  [Width],
    input mode_e       mode_i,

    input logic   oldest_started_i,
    input pages_t ordered_pages_i,
    input logic   csr_had_input_i,
    input word_t  csr_value_i,

    input word_t load_addresses_i[Width],
    input word_t load_values_i   [Width],
    input ppn_t  load_pages_i    [Width],
    input logic  stored_i,
    input word_t store_address_i,
    input word_t store_lanes_i,
    input ppn_t  store_page_i,

    input exception_t trap_i,
    input word_t      trap_pc_i,
    input word_t      trap_value_i,
    input word_t      handler_i,

    output lane_count_t count_o,
    output retired_t    retired_o[Width]
);
  lane_count_t count_q;
  mode_e mode_q;  // MRET and SRET change the mode before they retire.
  assign count_o = count_q;

  function automatic retired_e kind_of(unit_e unit, op_t op);
    unique case (unit)
      UnitBranch: return op == BranchIf ? RetiredBranch : RetiredJump;
      UnitLoad: return RetiredLoad;
      UnitStore: return RetiredStore;
      UnitAtomic: return RetiredAtomic;
      UnitSystem:
      return op == SystemWait ? RetiredWait
          : op == SystemMret || op == SystemSret ? RetiredJump : RetiredOther;
      default: return RetiredOther;
    endcase
  endfunction

  function automatic logic is_input(cause_e cause);
    return cause[4] || cause inside {CauseFetchAccess, CauseLoadAccess, CauseStoreAccess,
        CauseFetchPage, CauseLoadPage, CauseStorePage};
  endfunction

  always_ff @(posedge clk_i) begin
    count_q <= !rst_ni ? 0 : trap_i.valid ? 1 : count_i;
    if (!oldest_started_i) mode_q <= mode_i;
  end

  for (genvar lane = 0; lane < Width; lane++) begin : lanes
    retired_info_t info_q;
    word_t pc_q, next_pc_q, value_q, address_q, store_data_q, loaded_q;
    pages_t data_pages_q;

    assign retired_o[lane] = '{
            data_page_end: data_pages_q.last,
            data_page: data_pages_q.first,
            loaded: loaded_q,
            store_data: store_data_q,
            address: address_q,
            value: value_q,
            next_pc: next_pc_q,
            pc: pc_q,
            info: info_q,
            default: '0
        };

    always_ff @(posedge clk_i) begin
      if (count_i > lane_count_t'(lane)) begin
        automatic finished_t finished = finished_i[lane];
        automatic logic ordered = lane == 0 && oldest_started_i;
        automatic logic reads = reads_memory(finished.unit), writes = writes_memory(finished.unit);
        automatic logic csr_input = lane == 0 && finished.unit == UnitSystem && csr_had_input_i;
        info_q <= '{
            fetch_page_end: pages_i[lane].last,
            fetch_page: pages_i[lane].first,
            replayed: replay_i,
            has_input: reads || csr_input,
            stored: writes && stored_i,
            writes_rd: finished.mapping.rd != 0,
            rd: finished.mapping.rd,
            mode: ordered ? mode_q : mode_i,
            kind: kind_of(finished.unit, finished.op),
            default: '0
        };
        pc_q <= pcs_i[lane];
        if (observe_i) begin
          next_pc_q <= next_pcs_i[lane];
          value_q   <= values_i[lane];
          if (csr_input) loaded_q <= csr_value_i;
          if (reads || writes) begin
            automatic logic [$clog2(Width)-1:0] load = 0;
            automatic ppn_t page;
            for (int older = 0; older < lane; older++)
              load += $clog2(Width)'(reads_memory(finished_i[older].unit));
            page = writes ? store_page_i : load_pages_i[load];
            address_q <= writes ? store_address_i : load_addresses_i[load];
            data_pages_q <= ordered ? ordered_pages_i : '{page, page};
            if (reads) loaded_q <= load_values_i[load];
            if (writes) begin
              store_data_q <= rotate_down(store_lanes_i, store_address_i[2:0])
                  & size_mask(finished.size);
            end
          end
        end
      end else if (lane == 0 && trap_i.valid) begin
        info_q <= '{
            fetch_page_end: pages_i[0].last,
            fetch_page: pages_i[0].first,
            replayed: replay_i,
            has_input: is_input(trap_i.cause),
            cause: trap_i.cause,
            mode: mode_i,
            kind: RetiredTrap,
            default: '0
        };
        pc_q <= trap_pc_i;
        next_pc_q <= handler_i;
        address_q <= trap_value_i;
      end
    end
  end
endmodule
