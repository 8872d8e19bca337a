// Issues, on each port, the oldest instruction whose operands are ready. It sees a window of
// consecutive ROB entries: an instruction's place in it is its ROB index modulo the window's size.
module scheduler
  import config_pkg::*;
  import core_pkg::*;
  import mask_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic replay_i,

    output logic        ready_o,
    input  lane_count_t count_i,
    input  operation_t  operations_i[Width],
    input  renamed_t    renamed_i   [Width],
    input  rob_ptr_t    tail_i,
    input  rob_ptr_t    head_i,

    input  tag_t             woken_i  [StorePort],
    input  logic [Ports-1:0] busy_i,  // On an ALU's port: only for single-cycle operations.
    input  logic             oldest_may_start_i,
    output grant_t           grants_o [Ports],

    input reply_t    replies_i[MemoryUnits+1],
    input logic      refilled_i,
    input logic      store_moved_i,
    input redirect_t redirect_i
);
  localparam int WindowBits = $clog2(WindowEntries);
  typedef logic [WindowEntries-1:0] entries_t;

  // Where an instruction can issue.
  typedef enum int {
    ToAlu, ToMultiplier, ToDivider, ToBranch, ToLoad, ToStore,
    ToFpAdder, ToFirstFpAdder, ToFpMultiplier, ToFpDivider, Routes
  } route_e;

  entries_t occupied_q;
  entries_t unissued_q, tried_q;
  entries_t when_oldest_q;  // Runs only as the oldest instruction, on its route's first unit.
  entries_t after_refill_q, after_store_q;
  entries_t route_q[Routes];
  grant_t grants_q[Ports];

  assign grants_o = grants_q;

  function automatic position_t place(rob_ptr_t rob);
    return position_t'(rob) & position_t'(WindowEntries - 1);
  endfunction

  function automatic entries_t entry_of(rob_ptr_t rob);
    return entries_t'(only(place(rob)));
  endfunction

  function automatic entries_t newest(rob_ptr_t first, rob_ptr_t last);
    if (rob_ptr_t'(last - first) >= rob_ptr_t'(WindowEntries)) return '1;
    return entries_t'(between(place(first), place(last)));
  endfunction

  function automatic route_e route_of(unit_e unit);
    unique case (unit)
      UnitMultiply: return ToMultiplier;
      UnitDivide: return ToDivider;
      UnitBranch, UnitSystem: return ToBranch;
      UnitLoad, UnitAtomic: return ToLoad;
      UnitStore: return ToStore;
      UnitFpAdd: return ToFpAdder;
      UnitFpToInt: return ToFirstFpAdder;
      UnitFpMultiply: return ToFpMultiplier;
      UnitFpDivide: return ToFpDivider;
      default: return ToAlu;
    endcase
  endfunction

  function automatic logic must_be_oldest(operation_t operation);
    return operation.unit == UnitSystem
        || reads_memory(operation.unit) && (operation.op != MemoryPlain || replay_i);
  endfunction

  function automatic entries_t served_by(int port);
    if (port < LoadPort) return route_q[ToMultiplier] | (busy_i[port] ? '0 : route_q[ToAlu]);
    if (port < BranchPort) return route_q[ToLoad];
    if (port == BranchPort) return route_q[ToBranch];
    if (port == DividePort) return busy_i[port] ? '0 : route_q[ToDivider];
    if (port == FpAddPort) return route_q[ToFpAdder] | route_q[ToFirstFpAdder];
    if (port < FpMultiplyPort) return route_q[ToFpAdder];
    if (port == FpMultiplyPort) return route_q[ToFpMultiplier];
    if (port == FpDividePort) return busy_i[port] ? '0 : route_q[ToFpDivider];
    return route_q[ToStore];
  endfunction

  assign ready_o = (occupied_q & newest(tail_i, tail_i + rob_ptr_t'(Width))) == 0;

  entries_t waiting;
  wakeup wakeup (
      .clk_i,
      .rst_ni,
      .count_i,
      .tail_i,
      .renamed_i,
      .woken_i,
      .waiting_o(waiting)
  );

  always_ff @(posedge clk_i) begin
    automatic entries_t occupied = occupied_q, unissued = unissued_q, when_oldest = when_oldest_q;
    automatic entries_t after_refill = after_refill_q, after_store = after_store_q;
    automatic entries_t tried = tried_q, oldest = '0, ready;

    for (int unit = 0; unit <= MemoryUnits; unit++) begin
      if (replies_i[unit].kind != ReplyNone) begin
        automatic entries_t entry = entry_of(replies_i[unit].rob);
        if (replies_i[unit].kind == ReplyThrough) occupied &= ~entry;
        else unissued |= entry;
        tried |= entry;
        if (replies_i[unit].kind == ReplyAfterRefill) after_refill |= entry;
        if (replies_i[unit].kind == ReplyAfterStore) after_store |= entry;
        if (replies_i[unit].kind == ReplyWhenOldest) when_oldest |= entry;
      end
    end
    if (refilled_i) after_refill = '0;
    if (store_moved_i) after_store = '0;
    if (redirect_i.valid) occupied &= ~newest(redirect_i.first, tail_i);

    // The oldest instruction never sleeps, so a wake-up that never comes only costs time.
    if (rob_ptr_t'(tail_i - head_i) <= rob_ptr_t'(WindowEntries)) oldest = entry_of(head_i);
    ready = occupied & unissued & ~waiting;
    oldest &= ready;
    ready &= ~when_oldest & (oldest | ~(after_refill | after_store));
    oldest &= when_oldest & {WindowEntries{oldest_may_start_i}};

    for (int port = 0; port < Ports; port++) begin
      automatic entries_t wanted = ready & served_by(port);
      automatic entries_t first = '0;
      if (port == BranchPort) first = oldest & route_q[ToBranch];
      if (port == LoadPort) first = oldest & ~route_q[ToBranch];
      if ((wanted | first) != 0) begin
        automatic entries_t chosen = entries_t'(first_from(64'(wanted | first), place(tail_i)));
        automatic logic [WindowBits-1:0] age;
        age = WindowBits'(tail_i) - 1'b1 - WindowBits'(position_of(64'(chosen)));
        grants_q[port] <= '{
            valid: 1,
            again: (tried & chosen) != 0,
            oldest: first != 0,
            rob: tail_i - 1'b1 - rob_ptr_t'(age)
        };
        ready &= ~chosen;
        unissued &= ~chosen;
        if (port < LoadPort || port >= BranchPort && port < StorePort) occupied &= ~chosen | first;
      end else grants_q[port] <= '0;
    end

    if (count_i != 0) begin
      automatic entries_t added = newest(tail_i, tail_i + rob_ptr_t'(count_i));
      automatic entries_t route[Routes];
      for (int r = 0; r < Routes; r++) route[r] = route_q[r] & ~added;
      occupied |= added;
      unissued |= added;
      tried &= ~added;
      when_oldest &= ~added;
      after_refill &= ~added;
      after_store &= ~added;
      for (int lane = 0; lane < Width; lane++) begin
        automatic entries_t entry = entry_of(tail_i + rob_ptr_t'(lane)) & added;
        route[route_of(operations_i[lane].unit)] |= entry;
        when_oldest |= entry & {WindowEntries{must_be_oldest(operations_i[lane])}};
      end
      route_q <= route;
    end

    occupied_q <= rst_ni ? occupied : '0;
    unissued_q <= unissued;
    tried_q <= tried;
    when_oldest_q <= when_oldest;
    after_refill_q <= after_refill;
    after_store_q <= after_store;
    if (!rst_ni) grants_q <= '{default: '0};
  end
endmodule
